package io.pumphouse.e2e.gitops;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.luaj.vm2.Globals;
import org.luaj.vm2.LuaTable;
import org.luaj.vm2.LuaValue;
import org.luaj.vm2.compiler.LuaC;
import org.luaj.vm2.lib.BaseLib;

/** Runs the scripts of the argocd-cm patch as Argo CD does: the resource is {@code obj}, and no library is open. */
final class ArgoCd {
    static final Path LAYOUT = Path.of("../config/argocd/resource_customizations/pumphouse.io");

    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    record Health(String status, String message) {}

    private final JsonNode settings;

    ArgoCd() throws IOException {
        settings = Yaml.read(Path.of("../config/argocd/argocd-cm.yaml")).get("data");
    }

    private String setting(String topic, String kind) {
        return settings.required("resource.customizations." + topic + ".pumphouse.io_" + kind)
                .asText();
    }

    String healthScript(String kind) {
        return setting("health", kind);
    }

    String discoveryScript(String kind) {
        return Yaml.parse(setting("actions", kind)).required("discovery.lua").asText();
    }

    String actionScript(String kind, String action) {
        return Yaml.parse(setting("actions", kind))
                .required("definitions")
                .valueStream()
                .filter(definition -> definition.path("name").asText().equals(action))
                .findFirst()
                .orElseThrow()
                .required("action.lua")
                .asText();
    }

    Health health(JsonNode resource) {
        JsonNode result = run(healthScript(kindOf(resource)), resource);
        return new Health(result.path("status").asText(), result.path("message").asText());
    }

    List<String> enabledActions(JsonNode resource) {
        return run(discoveryScript(kindOf(resource)), resource)
                .propertyStream()
                .filter(action -> !action.getValue().path("disabled").asBoolean())
                .map(action -> action.getKey())
                .toList();
    }

    JsonNode act(String action, JsonNode resource) {
        return run(actionScript(kindOf(resource), action), resource);
    }

    static String kindOf(JsonNode resource) {
        return resource.required("kind").asText();
    }

    static JsonNode run(String script, JsonNode resource) {
        Globals globals = new Globals();
        globals.load(new BaseLib());
        LuaC.install(globals);
        globals.set("obj", toLua(resource));
        return toJson(globals.load(script).call());
    }

    private static LuaValue toLua(JsonNode json) {
        if (json.isArray()) {
            return LuaValue.listOf(json.valueStream().map(ArgoCd::toLua).toArray(LuaValue[]::new));
        }
        if (json.isObject()) {
            LuaTable table = new LuaTable();
            json.forEachEntry((key, value) -> table.set(key, toLua(value)));
            return table;
        }
        return switch (json.getNodeType()) {
            case NUMBER -> LuaValue.valueOf(json.asDouble());
            case BOOLEAN -> LuaValue.valueOf(json.asBoolean());
            case STRING -> LuaValue.valueOf(json.asText());
            default -> LuaValue.NIL;
        };
    }

    private static JsonNode toJson(LuaValue value) {
        if (value instanceof LuaTable list && list.length() > 0) {
            return NODES.arrayNode()
                    .addAll(IntStream.rangeClosed(1, list.length())
                            .mapToObj(index -> toJson(list.get(index)))
                            .toList());
        }
        if (value instanceof LuaTable table) {
            ObjectNode object = NODES.objectNode();
            for (LuaValue key : table.keys()) {
                object.set(key.tojstring(), toJson(table.get(key)));
            }
            return object;
        }
        return switch (value.type()) {
            case LuaValue.TNUMBER ->
                value.isint() ? NODES.numberNode(value.toint()) : NODES.numberNode(value.todouble());
            case LuaValue.TBOOLEAN -> NODES.booleanNode(value.toboolean());
            default -> NODES.textNode(value.checkjstring());
        };
    }
}
