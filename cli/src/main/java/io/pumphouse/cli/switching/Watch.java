package io.pumphouse.cli.switching;

import io.pumphouse.cli.cluster.Inventory;
import io.pumphouse.cli.cluster.Member;
import io.pumphouse.cli.cluster.Topology;
import io.pumphouse.cli.console.Console;
import io.pumphouse.planner.api.ResourceId;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;

/** Follows members' status until a deadline, and tells each change. */
final class Watch {
    private static final long FIRST_PAUSE_MILLIS = 50;
    private static final long LONGEST_PAUSE_MILLIS = 1000;

    private final Inventory cluster;
    private final Console console;
    private final long deadline;
    private final Map<ResourceId, String> told = new HashMap<>();

    Watch(Inventory cluster, Console console, Duration timeout) {
        this.cluster = cluster;
        this.console = console;
        deadline = nowMillis() + timeout.toMillis();
    }

    static long nowMillis() {
        return System.nanoTime() / 1_000_000;
    }

    /** False if the time ran out first. One that is deleted meanwhile is no longer waited for. */
    boolean until(Collection<Member> members, Predicate<Member> done, Function<Member, String> progress) {
        for (long pause = FIRST_PAUSE_MILLIS; !members.isEmpty(); pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS)) {
            Topology now = cluster.topology();
            List<Member> awaited = members.stream()
                    .flatMap(member -> now.find(member.id()).stream())
                    .filter(done.negate())
                    .toList();
            if (awaited.isEmpty()) {
                break;
            }
            if (nowMillis() >= deadline) {
                return false;
            }
            for (Member member : pause < LONGEST_PAUSE_MILLIS ? List.<Member>of() : awaited) {
                String news = progress.apply(member);
                if (!news.equals(told.put(member.id(), news))) {
                    console.tell("waiting for " + member.label(cluster.implied()) + ": " + news);
                }
            }
            try {
                Thread.sleep(pause);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                return false;
            }
        }
        return true;
    }
}
