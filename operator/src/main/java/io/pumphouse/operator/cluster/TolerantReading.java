package io.pumphouse.operator.cluster;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.DeserializationConfig;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.Module;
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

    private TolerantReading() {}

    public static Module module() {
        return new SimpleModule().setDeserializerModifier(new Modifier());
    }

    /** The path of the field for which the resource's spec was left out. */
    public static Optional<String> unreadableField(HasMetadata resource) {
        return Ownership.annotation(resource, UNREADABLE);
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
            while (true) {
                try (JsonParser tree = resource.traverse(parser.getCodec())) {
                    tree.nextToken();
                    return super.deserialize(tree, context);
                } catch (JsonMappingException e) {
                    leaveOutCause(resource, e);
                }
            }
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
                resource.withObject("/metadata/annotations").put(UNREADABLE, String.join(".", path));
            }
        }
    }
}
