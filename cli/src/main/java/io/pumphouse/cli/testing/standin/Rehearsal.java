package io.pumphouse.cli.testing.standin;

import io.pumphouse.cli.run.StateFolder;
import io.pumphouse.engine.plugin.Plugins;
import io.pumphouse.local.Host;
import io.pumphouse.local.HostSettings;
import io.pumphouse.local.LocalHost;
import io.pumphouse.model.MemberId;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.catalog.Catalog;
import io.pumphouse.model.plan.PumpPlan;
import io.pumphouse.model.plan.RuntimePlan;
import io.pumphouse.model.report.DeadLetter;
import io.pumphouse.model.report.MemberReport;
import io.pumphouse.model.report.Phase;
import io.pumphouse.model.report.Trouble;
import io.pumphouse.spi.Connector;
import io.pumphouse.spi.Format;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Some pumps running on the real host, with nothing outside them and a clock that the caller sets. */
public final class Rehearsal implements AutoCloseable {
    /** How often it lets all come to rest before it takes pumps that have not ended to be stuck. */
    private static final int MOST_WAITS = 200;

    private static final int PAGE = 1000;

    private final Map<QualifiedName, Channel> channels = new TreeMap<>();
    private final Map<Host, RuntimePlan> hosts = new LinkedHashMap<>();
    private final SteppedScheduler scheduler;
    private final StateFolder folder;

    /**
     * What to run.
     *
     * @param open the streams that rows may arrive in; any other has ended
     * @param tables the rows that tables hold at the start
     * @param data where the relative paths of jars start
     */
    public record Setup(
            Collection<RuntimePlan> plans,
            List<PumpPlan> pumps,
            Set<QualifiedName> open,
            Map<QualifiedName, List<Input>> tables,
            long clockMicros,
            Path data) {}

    public Rehearsal(Setup setup, Catalog catalog, List<Format> formats) throws IOException {
        scheduler = new SteppedScheduler(setup.clockMicros());
        prepareChannels(setup);
        StandInPlans standIns =
                new StandInPlans(setup.pumps().stream().map(PumpPlan::id).collect(Collectors.toSet()), setup.open());
        Plugins plugins = new Plugins(connectors(catalog), formats);
        folder = StateFolder.temporary();
        for (RuntimePlan real : setup.plans()) {
            RuntimePlan plan = standIns.adapt(real);
            Host host = new LocalHost(
                    HostSettings.local(folder.volume(plan.runtime()), false, setup.data(), true), plugins, scheduler);
            hosts.put(host, plan);
            host.apply(plan, "test");
        }
    }

    private void prepareChannels(Setup setup) {
        setup.tables().forEach((table, rows) -> channel(table).inputs.addAll(rows));
        for (PumpPlan pump : setup.pumps()) {
            for (Ends.End end : Ends.of(List.of(pump))) {
                Channel channel = channel(end.name());
                switch (end.use()) {
                    case READ ->
                        channel.idleAfterMillis = end.stream().rowtime().idleAfterMillis();
                    case LOOKED_UP -> channel.ended = true;
                    case INSERTED -> {
                        if (!end.stream().isNative()) {
                            channel.writers.add(pump.id());
                        }
                    }
                    case MERGED -> {
                        channel.written.clear();
                        channel.written.addAll(channel.givenRows());
                    }
                }
            }
        }
        // A table's readers see it as it was given, whenever they load it.
        channels.values().stream().filter(channel -> channel.ended).forEach(channel -> channel.writers.clear());
        channels.forEach((name, channel) ->
                channel.ended |= channel.writers.isEmpty() && !setup.open().contains(name));
    }

    private List<Connector> connectors(Catalog catalog) {
        List<Connector> connectors = new ArrayList<>();
        catalog.connectors()
                .forEach(real ->
                        connectors.add(new StandInConnector(real.type(), real.columns(), this::channel, scheduler)));
        connectors.add(new StandInConnector(StandInPlans.NATIVE, List.of(), this::channel, scheduler));
        connectors.add(new StandInQueries(this::channel, scheduler));
        return connectors;
    }

    private Channel channel(QualifiedName stream) {
        return channels.computeIfAbsent(stream, absent -> new Channel());
    }

    public void arrive(QualifiedName stream, Input input) {
        channel(stream).inputs.add(input);
    }

    /** Lets the pumps do all that they can with what has arrived. */
    public void settle() {
        scheduler.settle();
    }

    public void moveClockTo(long micros) {
        settle();
        scheduler.setClock(micros);
        settle();
    }

    /** Ends every input, which closes all windows. False if some pump does not end. */
    public boolean finish() {
        for (int i = 0; i < MOST_WAITS && troubles().isEmpty(); i++) {
            List<MemberReport> members = members();
            Set<MemberId> completed = members.stream()
                    .filter(member -> member.phase() == Phase.COMPLETED)
                    .map(MemberReport::id)
                    .collect(Collectors.toSet());
            if (completed.size() == members.size()) {
                return true;
            }
            channels.values().forEach(channel -> channel.ended |= completed.containsAll(channel.writers));
            settle();
        }
        return false;
    }

    /** What keeps members from running. */
    public Map<MemberId, Trouble> troubles() {
        Map<MemberId, Trouble> troubles = new TreeMap<>();
        members()
                .forEach(member ->
                        Optional.ofNullable(member.trouble()).ifPresent(trouble -> troubles.put(member.id(), trouble)));
        return troubles;
    }

    private List<MemberReport> members() {
        return hosts.keySet().stream()
                .flatMap(host -> host.report().members().stream())
                .toList();
    }

    /** All that pumps have put into a stream; for the target of a MERGE, all that it holds. */
    public List<Row> written(QualifiedName stream) {
        return List.copyOf(channel(stream).written);
    }

    public Map<MemberId, List<DeadLetter>> deadLetters() {
        Map<MemberId, List<DeadLetter>> all = new TreeMap<>();
        hosts.forEach((host, plan) -> plan.members().forEach(member -> {
            List<DeadLetter> letters = new ArrayList<>();
            List<DeadLetter> page = host.deadLetters(member.id(), 0, PAGE);
            while (!page.isEmpty()) {
                letters.addAll(page);
                page = host.deadLetters(member.id(), page.get(page.size() - 1).id(), PAGE);
            }
            all.put(member.id(), letters);
        }));
        return all;
    }

    @Override
    public void close() throws IOException {
        try (folder) {
            for (Host host : hosts.keySet()) {
                while (!host.stop()) {
                    settle();
                }
            }
        }
    }
}
