package io.pumphouse.importer;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.pumphouse.importer.script.Note;
import io.pumphouse.importer.script.Script;
import io.pumphouse.model.catalog.Catalog;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.yaml.snakeyaml.Yaml;

/** An import, with its YAML read back. */
record Result(String yaml, List<JsonNode> documents, List<Note> notes) {
    static final Path SCRIPTS = Path.of("src/test/resources/scripts");
    private static final Importer IMPORTER = new Importer(Catalog.bundled());
    private static final ObjectMapper JSON = new ObjectMapper();

    static Result of(String script) {
        return of(new Importer.Settings(null, null), new Script("a.sql", script));
    }

    static Result of(Importer.Settings settings, Script... scripts) {
        Imported imported = IMPORTER.run(List.of(scripts), settings);
        List<JsonNode> documents = new ArrayList<>();
        new Yaml().loadAll(imported.yaml()).forEach(document -> documents.add(JSON.valueToTree(document)));
        return new Result(imported.yaml(), documents, imported.notes());
    }

    static String script(String name) {
        try {
            return Files.readString(SCRIPTS.resolve(name + ".sql"));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Each as Kind/name. */
    List<String> names() {
        return documents.stream()
                .map(each -> each.get("kind").asText() + "/"
                        + each.at("/metadata/name").asText())
                .toList();
    }

    JsonNode get(String name) {
        assertThat(names()).as(messages().toString()).contains(name);
        return documents.get(names().indexOf(name));
    }

    String spec(String name, String path) {
        JsonNode value = get(name).at("/spec/" + path);
        return value.isContainerNode() ? value.toString().replace('"', '\'') : value.asText();
    }

    /** On one line. */
    String sql(String pump) {
        return spec("Pump/" + pump, "sql").strip().replaceAll("\\s+", " ");
    }

    Map<String, String> options(String name) {
        Map<String, String> options = new HashMap<>();
        get(name)
                .at("/spec/options")
                .properties()
                .forEach(each -> options.put(each.getKey(), each.getValue().textValue()));
        return options;
    }

    List<String> messages() {
        return notes.stream().map(Note::toString).toList();
    }

    List<String> errors() {
        return notes.stream().filter(Note::isError).map(Note::toString).toList();
    }

    /** All but the documents that are Secrets, and the notes. */
    String publicText() {
        return Pattern.compile("(?m)^---$")
                        .splitAsStream(yaml)
                        .filter(document -> !document.contains("\nkind: Secret\n"))
                        .collect(Collectors.joining())
                + notes;
    }
}
