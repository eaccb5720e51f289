package io.pumphouse.cli.manifest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.client.CustomResource;
import io.pumphouse.crds.Api;
import io.pumphouse.crds.ForeignServer;
import io.pumphouse.crds.ForeignServerSpec;
import io.pumphouse.crds.ForeignStream;
import io.pumphouse.crds.ForeignStreamSpec;
import io.pumphouse.crds.Pump;
import io.pumphouse.crds.PumpRuntime;
import io.pumphouse.crds.PumpRuntimeSpec;
import io.pumphouse.crds.PumpSpec;
import io.pumphouse.crds.SinkWriter;
import io.pumphouse.crds.SinkWriterSpec;
import io.pumphouse.model.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The kinds of manifest that planning reads. */
enum Kind {
    FOREIGN_SERVER("ForeignServer"),
    FOREIGN_STREAM("ForeignStream"),
    PUMP("Pump"),
    SINK_WRITER("SinkWriter"),
    PUMP_RUNTIME("PumpRuntime"),
    CONFIG_MAP("ConfigMap"),
    SECRET("Secret");

    private static final Map<String, JsonNode> BUNDLED = new ConcurrentHashMap<>();

    private final String word;

    Kind(String word) {
        this.word = word;
    }

    static List<String> words() {
        return Stream.of(values()).map(Kind::toString).toList();
    }

    static Optional<Kind> named(String word) {
        return Stream.of(values()).filter(kind -> kind.word.equals(word)).findFirst();
    }

    boolean isCore() {
        return this == CONFIG_MAP || this == SECRET;
    }

    String apiVersion() {
        return isCore() ? "v1" : Api.GROUP + "/" + Api.VERSION;
    }

    /** The spec's part is that of the CRD that is installed in a cluster. */
    JsonNode schema() {
        JsonNode core = bundled("core.yaml");
        if (isCore()) {
            return core.path(word);
        }
        JsonNode crd = bundled(word.toLowerCase(Locale.ROOT) + "s.yaml").at("/spec/versions/0/schema/openAPIV3Schema");
        ObjectNode schema = core.path("Custom").deepCopy();
        schema.withObjectProperty("properties").set("spec", crd.at("/properties/spec"));
        return schema;
    }

    private static JsonNode bundled(String name) {
        return BUNDLED.computeIfAbsent(name, unused -> {
            try (InputStream in = requireNonNull(Kind.class.getResourceAsStream(name), name)) {
                return YamlFile.read(name, new String(in.readAllBytes(), UTF_8), finding -> {
                            throw new IllegalStateException(finding.toString());
                        })
                        .get(0)
                        .json();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    /** The resource that a manifest which fits the schema describes, without its metadata. */
    HasMetadata create(JsonNode manifest) {
        return switch (this) {
            case FOREIGN_SERVER -> withSpec(new ForeignServer(), manifest, ForeignServerSpec.class);
            case FOREIGN_STREAM -> withSpec(new ForeignStream(), manifest, ForeignStreamSpec.class);
            case PUMP -> withSpec(new Pump(), manifest, PumpSpec.class);
            case SINK_WRITER -> withSpec(new SinkWriter(), manifest, SinkWriterSpec.class);
            case PUMP_RUNTIME -> withSpec(new PumpRuntime(), manifest, PumpRuntimeSpec.class);
            case CONFIG_MAP -> {
                ConfigMap configMap = new ConfigMap();
                configMap.setData(strings(manifest.path("data")));
                configMap.setBinaryData(strings(manifest.path("binaryData")));
                yield configMap;
            }
            case SECRET -> secret(manifest);
        };
    }

    private static <S> HasMetadata withSpec(CustomResource<S, ?> resource, JsonNode manifest, Class<S> type) {
        resource.setSpec(Json.read(Json.write(manifest.has("spec") ? manifest.get("spec") : Map.of()), type));
        return resource;
    }

    /** As the API server stores it: {@code stringData} goes into {@code data}, and wins. */
    private static Secret secret(JsonNode manifest) {
        Map<String, String> data = strings(manifest.path("data"));
        data.replaceAll((key, base64) -> base64.replaceAll("[\r\n]", ""));
        strings(manifest.path("stringData"))
                .forEach((key, text) -> data.put(key, Base64.getEncoder().encodeToString(text.getBytes(UTF_8))));
        Secret secret = new Secret();
        secret.setData(data);
        return secret;
    }

    static Map<String, String> strings(JsonNode map) {
        Map<String, String> strings = new LinkedHashMap<>();
        map.properties()
                .forEach(entry -> strings.put(entry.getKey(), entry.getValue().asText()));
        return strings;
    }

    /** As in a manifest. */
    @Override
    public String toString() {
        return word;
    }
}
