package io.pumphouse.planner;

import static io.pumphouse.planner.Cluster.COLUMNS;
import static io.pumphouse.planner.Cluster.pump;
import static io.pumphouse.planner.Cluster.runtime;
import static io.pumphouse.planner.Cluster.secret;
import static io.pumphouse.planner.Cluster.server;
import static io.pumphouse.planner.Cluster.started;
import static io.pumphouse.planner.Cluster.stream;
import static io.pumphouse.planner.Cluster.writer;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.pumphouse.planner.api.Accepted;
import io.pumphouse.planner.api.Namespaces;
import io.pumphouse.planner.api.Outcome;
import io.pumphouse.planner.api.PlanningMode;
import io.pumphouse.planner.api.Reason;
import io.pumphouse.planner.api.ResourceId;
import io.pumphouse.planner.api.Resources;
import io.pumphouse.planner.change.Replanning;
import io.pumphouse.planner.resolve.Inputs;
import io.pumphouse.planner.resolve.PlanningCache;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** A planner that plans only what an edit reaches must answer as one that plans everything. */
class ReplanningTest {
    /** In history 37, a stream's user meets the held edit of that stream's server. */
    private static final int FIRST_SEED = 30;

    private static final int SEEDS = Integer.getInteger("seeds", 12);
    private static final int STEPS = 90;
    private static final List<String> NAMESPACES = List.of("a", "b", "c", "d");

    private final Map<PlanningMode, PlanningCache> caches = new EnumMap<>(PlanningMode.class);

    @Test
    void everyOutcomeIsThatOfPlanningFromNothing() {
        Set<Reason> seen = EnumSet.noneOf(Reason.class);
        for (int seed = FIRST_SEED; seed < FIRST_SEED + SEEDS; seed++) {
            PlanningMode mode = seed % 4 == 3 ? PlanningMode.LOCAL : PlanningMode.CLUSTER;
            Edits edits = new Edits(seed);
            Planner kept = new Planner(SmallCatalog.CATALOG, mode);
            Accepted accepted = Accepted.NONE;
            for (int step = 0; step < STEPS; step++) {
                edits.next();
                Resources resources = Resources.of(edits.stored.values());

                Outcome actual = kept.plan(resources, accepted, edits.now);

                Outcome expected = fromNothing(mode, resources, accepted, edits.now);
                String where = "seed " + seed + ", step " + step;
                expected.verdicts()
                        .forEach((id, verdict) -> assertThat(actual.verdicts().get(id))
                                .as("%s: %s", where, id)
                                .isEqualTo(verdict));
                assertThat(actual).as(where).isEqualTo(expected);
                actual.verdicts().values().forEach(verdict -> seen.add(verdict.reason()));
                // Now and then the outcome cannot be stored.
                accepted = edits.chance(8) ? accepted : actual.accepted();
            }
        }
        assertThat(seen)
                .contains(
                        Reason.CYCLE,
                        Reason.NOT_SHARED,
                        Reason.TWO_RUNTIMES,
                        Reason.PORT_TAKEN,
                        Reason.STATE_WOULD_BE_LOST,
                        Reason.BREAKS_DEPENDENTS,
                        Reason.PIPELINE_INCOMPLETE,
                        Reason.SETTLING);
    }

    /** As a new planner would, but without compiling all the SQL again. */
    private Outcome fromNothing(PlanningMode mode, Resources resources, Accepted before, Instant now) {
        PlanningCache cache = caches.computeIfAbsent(mode, unused -> new PlanningCache(SmallCatalog.CATALOG));
        return new Replanning()
                .plan(
                        resources,
                        before,
                        now,
                        scope -> new Inputs(
                                SmallCatalog.CATALOG, mode, Namespaces.ALL, cache, resources, before, scope));
    }

    @Test
    void anEditLeavesAloneTheOtherUsersOfASharedServerAndStream() {
        List<HasMetadata> all = new ArrayList<>(List.of(
                server(
                        "hub/kafka",
                        "type: kafka, sharedWith: ['*'], options: {SEED_BROKERS: 'broker:9092', PARSER: json, FORMATTER: json}"),
                stream("hub/orders", COLUMNS + ", sharedWith: ['*'], server: kafka, options: {TOPIC: orders}")));
        for (String team : List.of("a", "b")) {
            all.add(stream(team + "/out", COLUMNS + ", server: hub/kafka, options: {TOPIC: " + team + "}"));
            all.add(started(team + "/copy", "hub.orders", "out"));
        }
        Planner planner = new Planner(SmallCatalog.CATALOG, PlanningMode.CLUSTER);
        Outcome first = planner.plan(Resources.of(all), Accepted.NONE, Instant.EPOCH);
        Outcome before = planner.plan(Resources.of(all), first.accepted(), Instant.EPOCH);

        all.add(pump("a/copy", "INSERT INTO out SELECT STREAM * FROM hub.orders WHERE id > 1", "state: Started"));
        Outcome after = planner.plan(Resources.of(all), before.accepted(), Instant.EPOCH);

        ResourceId other = ResourceId.parse("Pump b/copy");
        assertThat(after.verdicts().get(other).member().running()).isTrue();
        assertThat(after.verdicts().get(other)).isSameAs(before.verdicts().get(other));
        assertThat(after.plans()).isNotEqualTo(before.plans());
    }

    @Test
    void namespacesThatShareOnlyTopicsStillMeetInCyclesAndRewinds() {
        Cluster cluster = new Cluster(PlanningMode.CLUSTER);
        for (String team : List.of("a", "b")) {
            cluster.apply(server(
                    team + "/kafka",
                    "type: kafka, options: {SEED_BROKERS: 'broker:9092', PARSER: json, FORMATTER: json}"));
            for (String name : List.of("x", "y", "z")) {
                cluster.apply(Cluster.topic(team + "/" + name, ""));
            }
        }
        String window =
                "INSERT INTO z SELECT STREAM MAX(id), city FROM y AS o GROUP BY FLOOR(o.ROWTIME TO MINUTE), city";
        cluster.apply(started("a/feed", "x", "y"), pump("b/window", window, "state: Started"));

        cluster.apply(started("b/back", "z", "x"));
        assertThat(cluster.verdict("Pump", "b/back").reason()).isEqualTo(Reason.CYCLE);
        cluster.delete("Pump", "b/back");

        cluster.apply(Cluster.copy("a/feed", "x", "y", "state: Started, epoch: 1, from: earliest"));
        assertThat(cluster.verdict("Pump", "a/feed").reason()).isEqualTo(Reason.REWIND_FEEDS_WINDOW);
        cluster.apply(pump("b/window", window, "state: Started, epoch: 1"));
        assertThat(cluster.verdict("Pump", "a/feed").reason()).isEqualTo(Reason.VALID);
    }

    /** Few names, so that resources meet; mostly in their own namespace, so that some namespaces stay apart. */
    private static final class Edits {
        final Map<String, HasMetadata> stored = new LinkedHashMap<>();
        Instant now = Instant.parse("2026-01-01T00:00:00Z");
        private final Random random;
        private final int abroad;
        private final int sameTopic;
        private final Map<String, String> texts = new LinkedHashMap<>();
        private int epoch;

        Edits(int seed) {
            random = new Random(seed);
            // In every third history only topics join the namespaces.
            abroad = seed % 3 == 2 ? Integer.MAX_VALUE : pick(5, 15, 40);
            sameTopic = seed % 3 == 2 ? 1 : pick(1, 4);
            for (String namespace : NAMESPACES) {
                put(secret(namespace + "/login", "PASSWORD: first"));
                put(aServer(namespace));
                for (int i = 0; i < 3; i++) {
                    put(aStream(namespace, "s" + i));
                }
                put(aPump(namespace));
            }
        }

        void next() {
            now = now.plus(chance(40) ? Duration.ofDays(8) : Duration.ofMillis(pick(0, 700, 3000)));
            for (int i = pick(0, 1, 1, 1, 2); i > 0; i--) {
                String namespace = anyNamespace();
                switch (random.nextInt(16)) {
                    case 0 -> put(secret(namespace + "/login", "PASSWORD: p" + random.nextInt(9)));
                    case 1 -> put(aServer(namespace));
                    case 2 -> put(runtime(namespace + "/default", sharing()));
                    case 3, 4 -> stored.remove(List.copyOf(stored.keySet()).get(random.nextInt(stored.size())));
                    case 5, 6 -> put(aWriter(namespace));
                    case 7, 8, 9 -> put(aStream(namespace, "s" + random.nextInt(3)));
                    case 10 -> raiseAnEpoch();
                    default -> put(aPump(namespace));
                }
            }
        }

        private void raiseAnEpoch() {
            List<String> pumps = texts.keySet().stream().sorted().toList();
            String name = pumps.get(random.nextInt(pumps.size()));
            put(pump(name, texts.get(name), "state: Started, from: earliest, epoch: " + ++epoch));
        }

        private HasMetadata aServer(String namespace) {
            return server(
                    namespace + "/kafka",
                    "type: kafka, optionsFrom: [{secretRef: {name: login}}], options: {PARSER: json, FORMATTER: json, "
                            + (chance(8) ? "TYPO: 1, " : "") + "SEED_BROKERS: 'broker:9092', CLIENT_ID: c"
                            + random.nextInt(2) + "}, " + sharing());
        }

        private HasMetadata aStream(String namespace, String name) {
            String columns = chance(10) ? "columns: 'id INTEGER'" : COLUMNS;
            String system = switch (random.nextInt(9)) {
                case 0, 1 -> "";
                case 2 -> pick("server: QUEUE, ", "server: WEB, options: {PORT: 9000}, ");
                default -> kafka(namespace) + ", ";
            };
            return stream(namespace + "/" + name, columns + ", " + system + sharing());
        }

        private HasMetadata aWriter(String namespace) {
            return writer(
                    namespace + "/w",
                    "stream: " + near(namespace) + "/s" + random.nextInt(3) + ", "
                            + (chance(5) ? "server: WEB, options: {PORT: 9000}" : kafka(namespace)));
        }

        private HasMetadata aPump(String namespace) {
            String from = " FROM " + near(namespace) + ".s" + random.nextInt(3) + " AS o";
            String sql = "INSERT INTO " + near(namespace) + ".s" + random.nextInt(3) + " SELECT STREAM "
                    + (chance(3)
                            ? "MAX(id), city" + from + " GROUP BY FLOOR(o.ROWTIME TO MINUTE), city"
                            : (chance(8) ? "id, nothing" : "id, city") + from);
            String name = namespace + "/p" + random.nextInt(3);
            texts.put(name, sql);
            return pump(
                    name,
                    sql,
                    "state: " + (chance(6) ? "Stopped" : "Started") + ", runtime: "
                            + (chance(2) ? namespace : near(namespace)) + "/default"
                            + (chance(2) ? ", epoch: " + ++epoch : ""));
        }

        private String kafka(String namespace) {
            String topic = (chance(sameTopic) ? "t" : namespace) + random.nextInt(5);
            return "server: " + near(namespace) + "/kafka, options: {TOPIC: " + topic
                    + (chance(8) ? ", STARTING_TIME: latest" : "") + "}";
        }

        private String sharing() {
            return "sharedWith: [" + (chance(5) ? anyNamespace() : "'*'") + "]";
        }

        private String near(String namespace) {
            return chance(abroad) ? anyNamespace() : namespace;
        }

        private String anyNamespace() {
            return NAMESPACES.get(random.nextInt(NAMESPACES.size()));
        }

        private void put(HasMetadata resource) {
            stored.put(resource.getKind() + " " + Resources.nameOf(resource), resource);
        }

        boolean chance(int oneIn) {
            return random.nextInt(oneIn) == 0;
        }

        @SafeVarargs
        private <T> T pick(T... choices) {
            return choices[random.nextInt(choices.length)];
        }
    }
}
