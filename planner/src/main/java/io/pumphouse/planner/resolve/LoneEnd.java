package io.pumphouse.planner.resolve;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.pumphouse.crds.ForeignServer;
import io.pumphouse.crds.ForeignServerSpec;
import io.pumphouse.model.catalog.Catalog;
import io.pumphouse.model.option.Direction;
import io.pumphouse.model.plan.ForeignPlan;
import io.pumphouse.model.plan.OptionsQuery;
import io.pumphouse.model.type.Column;
import io.pumphouse.planner.api.Accepted;
import io.pumphouse.planner.api.Namespaces;
import io.pumphouse.planner.api.PlanningMode;
import io.pumphouse.planner.api.Problem;
import io.pumphouse.planner.api.Reason;
import io.pumphouse.planner.api.ResourceId;
import io.pumphouse.planner.api.Resources;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A source or sink outside any manifest, as an agent has it. Its options are checked as those of a server.
 *
 * @param plan null if there are errors
 */
public record LoneEnd(@Nullable ForeignPlan plan, List<Problem> errors) {
    /** The columns may be left empty, to check all that does not depend on them. */
    public static LoneEnd resolve(
            Catalog catalog, String type, Map<String, String> options, List<Column> columns, Direction direction) {
        Map<String, JsonNode> values = new TreeMap<>();
        options.forEach((name, value) -> values.put(name, TextNode.valueOf(value)));
        ForeignServer resource = new ForeignServer();
        resource.setMetadata(new ObjectMetaBuilder().withName("agent").build());
        resource.setSpec(new ForeignServerSpec(null, type, values, List.of(), List.of()));
        ResourceId id = ResourceId.of(resource);
        Inputs inputs = new Inputs(
                catalog,
                PlanningMode.LOCAL,
                Namespaces.ALL,
                new PlanningCache(catalog),
                Resources.of(List.of(resource)),
                Accepted.NONE);
        ResolvedServer server = ResolvedServer.of(inputs, id, inputs.current(id));
        if (server.server() == null) {
            return new LoneEnd(null, server.checked().findings().errors());
        }
        ForeignEnd end = OptionMerge.merge(
                inputs,
                Attachment.of(inputs, id, server.server(), Layer.EMPTY, columns, "", new Findings()),
                direction);
        refuseQuery(end, end.findings());
        return new LoneEnd(
                end.findings().isClean() ? end.plan() : null, end.findings().errors());
    }

    /** An agent has no tables to ask. */
    static void refuseQuery(ForeignEnd end, Findings findings) {
        if (end.effective().containsKey(OptionsQuery.OPTION.name())) {
            findings.error(
                    Reason.INVALID_OPTION,
                    "an agent cannot run an OPTIONS_QUERY; remove it, and set the options that it gives",
                    "options");
        }
    }
}
