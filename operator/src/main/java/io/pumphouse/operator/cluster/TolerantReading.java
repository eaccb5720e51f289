package io.pumphouse.operator.cluster;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.Module;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.deser.BeanDeserializerModifier;
import com.fasterxml.jackson.databind.deser.std.DelegatingDeserializer;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.CustomResource;
import io.pumphouse.crds.Api;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * Reads a resource without the spec or status that does not fit its Java type, as can happen when the CRDs are of another
 * version. Otherwise that one resource would end the watch of its whole kind.
 */
public final class TolerantReading {
    /** Set in memory only. It names the field and never quotes the value, which may be a password. */
    private static final String UNREADABLE = Api.GROUP + "/unreadable";

    /** Far more than any spec needs, and far less than Jackson will write. */
    private static final int DEEPEST_SPEC = 100;

    private TolerantReading() {}

    public static Module module() {
        return new Limits().setDeserializerModifier(new Modifier());
    }

    /** The path of the field for which the resource's spec was left out. */
    public static Optional<String> unreadableField(HasMetadata resource) {
        return Ownership.annotation(resource, UNREADABLE);
    }

    /** The API server stores deeper values and longer names than Jackson reads by default, and has limits of its own. */
    private static final class Limits extends SimpleModule {
        private static final long serialVersionUID = 1L;

        @Override
        public void setupModule(SetupContext context) {
            super.setupModule(context);
            ObjectMapper mapper = context.getOwner();
            mapper.getFactory()
                    .setStreamReadConstraints(StreamReadConstraints.builder()
                            .maxNestingDepth(Integer.MAX_VALUE)
                            .maxNameLength(Integer.MAX_VALUE)
                            .build());
        }
    }

    private static final class Modifier extends BeanDeserializerModifier {
        private static final long serialVersionUID = 1L;

        @Override
        public JsonDeserializer<?> modifyDeserializer(
                DeserializationConfig config, BeanDescription bean, JsonDeserializer<?> strict) {
            return CustomResource.class.isAssignableFrom(bean.getBeanClass()) ? new Tolerant(strict) : strict;
        }
    }

    private static final class Tolerant extends DelegatingDeserializer {
        private static final long serialVersionUID = 1L;

        Tolerant(JsonDeserializer<?> strict) {
            super(strict);
        }

        @Override
        protected JsonDeserializer<?> newDelegatingInstance(JsonDeserializer<?> strict) {
            return new Tolerant(strict);
        }

        @Override
        public Object deserialize(JsonParser parser, DeserializationContext context) throws IOException {
            ObjectNode resource = (ObjectNode) context.readTree(parser);
            // They nest as deeply as the spec, and the server keeps them through an update that has none.
            resource.withObject("/metadata").remove("managedFields");
            if (isTooDeep(resource.path("spec"))) {
                resource.remove("spec");
                markUnreadable(resource, "spec");
            }
            while (true) {
                try (JsonParser tree = resource.traverse(parser.getCodec())) {
                    tree.nextToken();
                    return super.deserialize(tree, context);
                } catch (JsonMappingException e) {
                    leaveOutCause(resource, e);
                }
            }
        }

        private static boolean isTooDeep(JsonNode spec) {
            List<JsonNode> level = List.of(spec);
            for (int depth = 0; depth < DEEPEST_SPEC && !level.isEmpty(); depth++) {
                level = level.stream().flatMap(JsonNode::valueStream).toList();
            }
            return !level.isEmpty();
        }

        private static void markUnreadable(ObjectNode resource, String field) {
            resource.withObject("/metadata/annotations").put(UNREADABLE, field);
        }

        private static void leaveOutCause(ObjectNode resource, JsonMappingException failure)
                throws JsonMappingException {
            List<String> path = failure.getPath().stream()
                    .map(step -> Objects.requireNonNullElse(step.getFieldName(), String.valueOf(step.getIndex())))
                    .toList();
            if (path.isEmpty()
                    || !Set.of("spec", "status").contains(path.get(0))
                    || resource.remove(path.get(0)) == null) {
                throw failure;
            }
            if (path.get(0).equals("spec")) {
                markUnreadable(resource, String.join(".", path));
            }
        }
    }
}
