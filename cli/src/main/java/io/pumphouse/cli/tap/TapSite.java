package io.pumphouse.cli.tap;

import io.pumphouse.cli.cluster.Inventory;
import io.pumphouse.cli.cluster.Member;
import io.pumphouse.cli.cluster.Target;
import io.pumphouse.cli.cluster.Topology;
import io.pumphouse.cli.console.CommandFailure;
import io.pumphouse.local.tap.TapTarget;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.planner.api.ResourceId;
import io.pumphouse.planner.api.ResourceKind;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What a user named for tapping, and a member in whose pod its rows pass.
 *
 * @param notes what cannot be seen from there
 */
public record TapSite(TapTarget target, Member member, List<String> notes) {
    private static final Pattern STREAM = Pattern.compile("(?i)(?:foreign)?streams?/(.*)");

    public static TapSite find(String typed, Inventory cluster) {
        Matcher stream = STREAM.matcher(typed);
        boolean isStream = stream.matches();
        Target named = Target.parse(isStream ? stream.group(1) : typed);
        QualifiedName name = new QualifiedName(cluster.home(), named.name());
        Topology topology = cluster.topology();
        List<Member> users = topology.feedersOf(name);
        if (users.stream().noneMatch(Member::started)) {
            users = Stream.concat(topology.readersOf(name).stream(), users.stream())
                    .toList();
        }
        boolean isMember = named.candidates(cluster.home()).stream()
                .anyMatch(id -> topology.find(ResourceId.of(id)).isPresent());
        if (!isStream && (isMember || users.isEmpty() || typed.contains("/"))) {
            Member member = topology.named(named, cluster.home());
            TapTarget.Kind kind = member.id().kind() == ResourceKind.PUMP ? TapTarget.Kind.PUMP : TapTarget.Kind.WRITER;
            return new TapSite(new TapTarget(kind, name), member, List.of());
        }
        List<Member> started = users.stream()
                .filter(member -> member.started() && member.runtime().isPresent())
                .toList();
        if (started.isEmpty()) {
            throw new CommandFailure("no started pump " + cluster.where() + " reads or writes a stream " + name.name()
                    + "; see 'pumphouse graph'");
        }
        Member first = started.get(0);
        List<String> notes = started.stream()
                .filter(other -> name.equals(other.writes()) && !other.runtime().equals(first.runtime()))
                .map(other -> "the rows of " + other.label(cluster.home())
                        + " pass in another runtime; tap that pump to see them")
                .toList();
        return new TapSite(new TapTarget(TapTarget.Kind.STREAM, name), first, notes);
    }
}
