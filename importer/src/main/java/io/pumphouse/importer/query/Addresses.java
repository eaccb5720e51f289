package io.pumphouse.importer.query;

import io.pumphouse.importer.ddl.Database;
import io.pumphouse.importer.ddl.Definition;
import io.pumphouse.importer.ddl.Key;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.plan.ErrorStream;
import java.text.Normalizer;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Gives each schema a namespace and each object a resource name, no two alike. */
public final class Addresses {
    /** Leaves room, within the 63 characters of a label, for a number that tells two apart. */
    private static final int LONGEST = 57;

    private static final Pattern VALID = Pattern.compile("[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?");

    private final Map<String, String> namespaces = new HashMap<>();
    private final Map<Slot, QualifiedName> names = new HashMap<>();
    private final Set<String> taken = new HashSet<>();
    private final Map<String, Integer> counts = new HashMap<>();

    private record Slot(Definition.Family family, Key key) {}

    /**
     * Names that need no change are given out first, so that as little SQL as possible is rewritten.
     *
     * @param home the namespace of objects in no schema
     */
    public Addresses(Database database, String home) {
        namespaces.put("", home);
        database.all(Definition.class).stream()
                .filter(each -> each instanceof Definition.Relation
                        || each instanceof Definition.Pump
                        || each instanceof Definition.Adapter)
                .sorted(Comparator.comparing(
                        each -> !VALID.matcher(fold(each.header().key().name())).matches()))
                .forEach(each -> of(each.family(), each.header().key()));
    }

    public String namespace(String schema) {
        // Kubernetes keeps kube-* for itself.
        return namespaces.computeIfAbsent(
                schema, unused -> claim("", fold(schema).startsWith("kube-") ? "schema-" + schema : schema));
    }

    public QualifiedName of(Definition.Family family, Key key) {
        return names.computeIfAbsent(
                new Slot(family, key), unused -> fresh(family.name(), namespace(key.schema()), key.name()));
    }

    public QualifiedName stream(Key key) {
        return of(Definition.Family.RELATION, key);
    }

    /** A name that no other resource of this kind has. */
    public QualifiedName fresh(String kind, String namespace, String wanted) {
        String scope = kind + "/" + namespace + "/";
        taken.add(scope + ErrorStream.NAME);
        return new QualifiedName(namespace, claim(scope, wanted));
    }

    /** Whether this name, unqualified in a pump's SQL, would mean a stream. */
    boolean isStream(String namespace, String name) {
        return taken.contains(Definition.Family.RELATION + "/" + namespace + "/" + fold(name));
    }

    /** Whether any object is in a schema. */
    public boolean hasSchemas() {
        return namespaces.size() > 1;
    }

    /** The nearest valid name, which another object may have too. */
    public static String resourceName(String name) {
        return VALID.matcher(fold(name)).matches() ? fold(name) : tidy(name);
    }

    private String claim(String scope, String wanted) {
        String base = resourceName(wanted);
        String name = base;
        while (!taken.add(scope + name)) {
            name = tidy(base) + "-" + (counts.merge(scope + tidy(base), 1, Integer::sum) + 1);
        }
        return name;
    }

    private static String tidy(String name) {
        String plain = Normalizer.normalize(fold(name), Normalizer.Form.NFKD)
                .replaceAll("\\p{M}", "")
                .replaceAll("[^a-z0-9]+", "-");
        String cut = plain.substring(0, Math.min(plain.length(), LONGEST)).replaceAll("^-|-$", "");
        return cut.isEmpty() ? "unnamed" : cut;
    }

    /** The resource that a name in Pumphouse's SQL means. */
    static String fold(String name) {
        return name.toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
