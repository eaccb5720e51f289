package io.pumphouse.cli.preview;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.fabric8.kubernetes.client.CustomResource;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.pumphouse.cli.cluster.Mentions;
import io.pumphouse.crds.MemberStatus;
import io.pumphouse.model.Json;
import io.pumphouse.model.catalog.Catalog;
import io.pumphouse.planner.Planner;
import io.pumphouse.planner.api.Accepted;
import io.pumphouse.planner.api.MemberHistory;
import io.pumphouse.planner.api.Outcome;
import io.pumphouse.planner.api.PlanningMode;
import io.pumphouse.planner.api.Problem;
import io.pumphouse.planner.api.ResourceId;
import io.pumphouse.planner.api.Resources;
import io.pumphouse.planner.api.Verdict;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The operator's planner, run on a cluster's resources as they are and then with manifests laid over them. What the operator
 * has accepted is in Secrets of its own, so the first run stands in for that.
 *
 * @param outcome of the second run, less the errors that come only of what could not be read
 * @param unchecked what the answer leaves out or assumes
 */
public record Preview(Outcome outcome, List<Effect> effects, List<String> unchecked) {
    public static Preview of(KubernetesClient client, Resources files, Catalog catalog) {
        Planner planner = new Planner(catalog, PlanningMode.OFFLINE);
        LiveResources live = new LiveResources(client);
        live.readAround(files);
        while (true) {
            Resources now = live.resources(files, catalog);
            Accepted accepted =
                    withRuns(planner.plan(now, Accepted.NONE, Instant.now()).accepted(), now);
            Outcome before = planner.plan(now, accepted, Instant.now());
            Outcome after = planner.plan(overlay(files, now), before.accepted(), Instant.now());
            if (!readMissingNamespaces(live, before, after)) {
                Effects effects = new Effects(live, files.declared().keySet(), before, after);
                return new Preview(effects.believed(), effects.list(), List.copyOf(live.unchecked));
            }
        }
    }

    /** References across namespaces show as errors that name what they lack. */
    private static boolean readMissingNamespaces(LiveResources live, Outcome... outcomes) {
        boolean more = false;
        for (Outcome outcome : outcomes) {
            for (Verdict verdict : outcome.verdicts().values()) {
                for (Problem error : verdict.errors()) {
                    for (ResourceId named : Mentions.in(error.message())) {
                        more |= live.read(named.namespace());
                    }
                }
            }
        }
        return more;
    }

    /** A member that is stopped has state too, if its status shows that it once ran. */
    private static Accepted withRuns(Accepted accepted, Resources now) {
        Map<ResourceId, MemberHistory> members = new TreeMap<>(accepted.members());
        members.replaceAll((id, was) ->
                requireNonNull(now.declared().get(id)).getStatus() instanceof MemberStatus status
                                && (status.delivery() != null || requireNonNullElse(status.rowsIn(), 0L) > 0)
                        ? new MemberHistory(was.epoch(), was.epoch(), was.footprint(), was.paused(), null, null)
                        : was);
        return new Accepted(accepted.version(), accepted.definitions(), members);
    }

    private static Resources overlay(Resources files, Resources now) {
        Resources next = new Resources(
                new TreeMap<>(now.declared()), new HashMap<>(now.configMaps()), new HashMap<>(now.secrets()));
        files.declared().forEach((id, file) -> {
            CustomResource<?, ?> old = now.declared().get(id);
            next.declared().put(id, old == null ? file : applied(file, old));
        });
        next.configMaps().putAll(files.configMaps());
        next.secrets().putAll(files.secrets());
        return next;
    }

    /** Applying replaces the spec, but leaves a state that {@code start} or {@code stop} set unless the file has one. */
    private static CustomResource<?, ?> applied(CustomResource<?, ?> file, CustomResource<?, ?> old) {

        ObjectNode resource = Json.read(Json.write(old), ObjectNode.class);
        ObjectNode spec = Json.read(Json.write(file.getSpec()), ObjectNode.class);
        if (!spec.has("state") && resource.path("spec").has("state")) {
            spec.set("state", resource.at("/spec/state"));
        }
        resource.set("spec", spec);
        return Json.read(Json.write(resource), old.getClass());
    }
}
