package io.pumphouse.cli.discover;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.pumphouse.cli.console.TerminalText;
import io.pumphouse.crds.Api;
import io.pumphouse.model.Json;
import io.pumphouse.model.catalog.Catalog;
import io.pumphouse.model.type.Column;
import io.pumphouse.model.type.SqlType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes a draft as YAML. A secret option becomes a reference to a Secret, and its value is left out. */
final class ManifestText {
    static final String API_VERSION = Api.GROUP + "/" + Api.VERSION;

    /** Text that kubectl takes for text. */
    private static final Pattern PLAIN = Pattern.compile("(?!(?i:y|n|yes|no|on|off|null)$)[A-Za-z_/][\\w./-]*");

    private final Site site;
    private final Catalog catalog;
    private final List<String> lines = new ArrayList<>();

    ManifestText(Site site, Catalog catalog) {
        this.site = site;
        this.catalog = catalog;
    }

    String of(Draft draft) {
        if (site.serverOptions() != null) {
            head("ForeignServer", site.server());
            lines.add("  type: " + site.connector());
            options(site.serverOptions(), site.server(), "");
            lines.add("---");
        }
        draft.notes.stream().distinct().forEach(note -> lines.add("# " + TerminalText.of(note)));
        head("ForeignStream", site.name());
        lines.add("  server: " + scalar(site.server()));
        if (draft.isTable) {
            lines.add("  mode: Table");
        }
        lines.add("  columns: |");
        lines.add(draft.columns.stream().map(column -> "    " + sql(column)).collect(Collectors.joining(",\n")));
        if (draft.rowtime != null) {
            lines.add("  rowtime: {column: " + scalar(draft.rowtime) + ", lateness: " + draft.latenessSeconds + "s}");
        }
        Map<String, String> options = new LinkedHashMap<>(site.streamOptions());
        options.keySet().removeIf(given -> draft.options.keySet().stream().anyMatch(given::equalsIgnoreCase));
        options.putAll(draft.options);
        options(options, site.name(), ", with the label " + Api.STREAM_OPTIONS_LABEL + "=true");
        return String.join("\n", lines) + "\n";
    }

    private void head(String kind, String name) {
        lines.addAll(List.of("apiVersion: " + API_VERSION, "kind: " + kind, "metadata:", "  name: " + scalar(name)));
        if (!site.namespace().equals("default")) {
            lines.add("  namespace: " + scalar(site.namespace()));
        }
        lines.add("spec:");
    }

    private void options(Map<String, String> options, String owner, String condition) {
        List<String> secret = options.keySet().stream()
                .filter(name -> isSecret(name, requireNonNull(options.get(name))))
                .toList();
        if (secret.size() < options.size()) {
            lines.add("  options:");
        }
        options.forEach((name, value) -> {
            if (!secret.contains(name)) {
                lines.add("    " + scalar(name) + ": " + scalar(value));
            }
        });
        if (!secret.isEmpty()) {
            lines.add("  optionsFrom:");
            lines.add("    # Create this Secret" + condition + ".");
        }
        secret.forEach(name -> lines.add(
                "    - {option: %s, secretKeyRef: {name: %s-login, key: %1$s}}".formatted(scalar(name), owner)));
    }

    private boolean isSecret(String name, String value) {
        return Stream.concat(
                        catalog.connector(site.connector()).stream().flatMap(spec -> spec.options().stream()),
                        catalog.formats().stream().flatMap(spec -> spec.options().stream()))
                .anyMatch(option -> option.canonical(name).isPresent() && option.hides(value));
    }

    private static String sql(Column column) {
        return ColumnNames.quoted(column.name()) + " " + sql(column.type()) + (column.nullable() ? "" : " NOT NULL");
    }

    private static String sql(SqlType type) {
        return switch (type.kind()) {
            case ARRAY -> sql(type.child(0)) + " ARRAY";
            case MAP -> "MAP<" + sql(type.child(0)) + ", " + sql(type.child(1)) + ">";
            case ROW -> type.children().stream().map(ManifestText::sql).collect(Collectors.joining(", ", "ROW(", ")"));
            default -> type.toString();
        };
    }

    private static String scalar(String text) {
        if (PLAIN.matcher(text).matches()) {
            return text;
        }
        return TerminalText.of(text).equals(text)
                ? "'" + text.replace("'", "''") + "'"
                : TerminalText.of(new String(Json.write(text), UTF_8));
    }
}
