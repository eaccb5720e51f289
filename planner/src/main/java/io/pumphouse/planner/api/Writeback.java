package io.pumphouse.planner.api;

import io.pumphouse.crds.Api;
import java.util.Map;

/**
 * Inline options to save for a resource, in the Secret {@link ResourceId#writebackSecret()}.
 *
 * @param data the Secret's keys and their plain text
 */
public record Writeback(ResourceId owner, Map<String, String> data) {
    /** The Secret must have this label, with the value "true": no other is read back. */
    public static final String LABEL = Api.GROUP + "/writeback";

    @Override
    public String toString() {
        return "options of " + owner;
    }
}
