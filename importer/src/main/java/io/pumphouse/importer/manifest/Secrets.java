package io.pumphouse.importer.manifest;

import io.pumphouse.importer.ddl.Option;
import io.pumphouse.importer.query.Addresses;
import io.pumphouse.importer.script.Credentials;
import io.pumphouse.importer.script.Notes;
import io.pumphouse.model.QualifiedName;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Gives a resource its options, with those that hold a credential in a Secret of its own. */
record Secrets(Addresses addresses, Notes notes, Consumer<Resource> output) {
    void setOptions(Resource owner, List<Option> options, Predicate<Option> isSecret) {
        List<Option> plain = new ArrayList<>();
        List<Option> secret = new ArrayList<>();
        List<Object> references = new ArrayList<>();
        for (Option option : options) {
            if (option.namesSettingsFile()) {
                references.add(settingsFile(owner, option));
            } else {
                (isSecret.test(option) ? secret : plain).add(option);
            }
        }
        if (!secret.isEmpty()) {
            references.addAll(conceal(owner, secret));
        }
        owner.with("options", plain).with("optionsFrom", references);
    }

    /** The file is on the old server, and usually holds a login, so the user makes a Secret of it. */
    private Object settingsFile(Resource owner, Option option) {
        String name = fresh(owner, "-settings").name();
        owner.comments.addAll(option.comments());
        owner.comments.add(" The Secret " + name + " is to hold the file " + Credentials.hide(option.value()) + ".");
        notes.warn(
                option.place(),
                "option " + option + " names a file; make a Secret of it: kubectl create secret generic " + name
                        + " --from-file=client.properties=FILE");
        return Map.of("secretRef", Map.of("name", name));
    }

    private List<Object> conceal(Resource owner, List<Option> options) {
        Resource secret = new Resource("Secret", fresh(owner, "-login"), owner.place);
        secret.comments.add(" Holds credentials: keep it out of version control.");
        if (!owner.kind.equals("ForeignServer")) {
            secret.labels.put("pumphouse.io/stream-options", "true");
        }
        List<Object> references = new ArrayList<>();
        for (Option option : options) {
            String key = option.name().replaceAll("^\\.|[^-.\\w]", "_");
            while (secret.body.containsKey(key)) {
                key += "_";
            }
            secret.body.put(key, option.value());
            owner.comments.addAll(option.comments());
            Map<String, String> source = new LinkedHashMap<>(Map.of("name", secret.name.name()));
            source.put("key", key);
            references.add(new TreeMap<>(Map.of("option", option.name(), "secretKeyRef", source)));
        }
        output.accept(secret);
        return references;
    }

    private QualifiedName fresh(Resource owner, String suffix) {
        return addresses.fresh("Secret", owner.name.namespace(), owner.name.name() + suffix);
    }
}
