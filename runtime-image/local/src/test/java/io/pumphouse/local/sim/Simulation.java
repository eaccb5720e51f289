package io.pumphouse.local.sim;

import io.pumphouse.engine.plugin.Plugins;
import io.pumphouse.local.HostSettings;
import io.pumphouse.local.LocalHost;
import io.pumphouse.local.crew.Crew;
import io.pumphouse.local.sandbox.Unconfined;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.catalog.ConnectorSpec;
import io.pumphouse.model.option.Direction;
import io.pumphouse.model.option.OptionSpec;
import io.pumphouse.model.option.OptionTrait;
import io.pumphouse.model.option.OptionType;
import io.pumphouse.model.plan.MemberPlan;
import io.pumphouse.model.plan.PipelinePlan;
import io.pumphouse.model.plan.RuntimePlan;
import io.pumphouse.model.plan.RuntimeSettings;
import io.pumphouse.model.report.MemberReport;
import io.pumphouse.model.report.Phase;
import io.pumphouse.model.report.StateMark;
import io.pumphouse.model.report.Trouble;
import io.pumphouse.spi.Connector;
import io.pumphouse.spi.Sink;
import io.pumphouse.spi.SinkContext;
import io.pumphouse.spi.Source;
import io.pumphouse.spi.SourceContext;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;

/** The real host among simulated systems, on one thread, so that a seed decides everything that happens. */
public final class Simulation implements Connector {
    private static final OptionSpec NAME =
            OptionSpec.of("NAME", OptionType.TEXT, "").with(OptionTrait.IDENTITY);

    public final Random random;
    public final Faults faults;
    public final SimScheduler scheduler;
    public final SimBroker broker = new SimBroker(this);
    public SimDisk disk;
    public Path directory;
    public RuntimeSettings settings = new RuntimeSettings(100, 1 << 30, 1 << 20);
    public long heapBytes = 1 << 30;
    public int largestFetch = 8;
    public boolean bounded;
    public boolean guarded;
    public StateMark expected;
    public Crew crew;

    private final Map<String, Topic> topics = new HashMap<>();
    private final Map<String, Table> tables = new HashMap<>();
    private LocalHost host;
    private RuntimePlan plan;

    public Simulation(Path directory, long seed) {
        this.directory = directory;
        random = new Random(seed);
        faults = new Faults(random);
        scheduler = new SimScheduler(random);
        faults.waiting = scheduler::block;
        disk = new SimDisk(faults);
    }

    public Topic topic(String name) {
        return topics.computeIfAbsent(name, absent -> new Topic().withPartitions(1));
    }

    public Table table(String name) {
        return tables.computeIfAbsent(name, absent -> new Table());
    }

    public LocalHost host() {
        if (host == null) {
            host = new LocalHost(
                    new HostSettings(
                            directory, disk, any -> new Unconfined(directory), bounded, expected, guarded, heapBytes),
                    new Plugins(List.of(this, broker, new SimDatabase(faults)), List.of(new SimFormat())),
                    scheduler,
                    crew);
            host.apply(plan, "hash");
        }
        return host;
    }

    public void apply(PipelinePlan... pipelines) {
        plan = new RuntimePlan(
                RuntimePlan.VERSION, new QualifiedName("ns", "default"), settings, List.of(), List.of(pipelines));
        host().apply(plan, "hash");
    }

    /** One worker does one step; a crash is followed by a restart. */
    public void step() {
        try {
            host();
            scheduler.step();
        } catch (Faults.Crash crash) {
            kill();
        }
    }

    /** Ends the process at once, with a power cut. */
    public void kill() {
        scheduler.killAll();
        host = null;
        try {
            disk.cutPower(directory.resolve("spools"), random);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public void shutDown() {
        until(() -> host().stop());
        host = null;
    }

    public void runFor(Duration time) {
        long end = scheduler.nowMillis() + time.toMillis();
        while (scheduler.nowMillis() < end) {
            step();
        }
    }

    public void runSeconds(int seconds) {
        runFor(Duration.ofSeconds(seconds));
    }

    public void skip(Duration time) {
        scheduler.block(time.toMillis());
    }

    public void until(BooleanSupplier condition) {
        long deadline = scheduler.nowMillis() + Duration.ofMinutes(20).toMillis();
        while (!condition.getAsBoolean()) {
            if (scheduler.nowMillis() > deadline) {
                throw new AssertionError("it never came true: " + host().report());
            }
            for (int i = 0; i < 10; i++) {
                step();
            }
        }
    }

    public void untilCompleted() {
        until(() -> host().report().members().stream().allMatch(member -> member.phase() == Phase.COMPLETED));
    }

    public MemberReport report(MemberPlan member) {
        return host().report().members().stream()
                .filter(report -> report.id().equals(member.id()))
                .findFirst()
                .orElseThrow();
    }

    /** Waits for the member to have trouble, and returns it. */
    public Trouble trouble(MemberPlan member) {
        until(() -> report(member).trouble() != null);
        return report(member).trouble();
    }

    /** What the store holds now, to be put back later. */
    public SimDisk copyOfDisk() {
        SimDisk copy = new SimDisk(faults);
        copy.stored = new TreeMap<>(disk.stored);
        copy.sequence = disk.sequence;
        return copy;
    }

    public SimDisk emptyDisk() {
        return new SimDisk(faults);
    }

    @Override
    public ConnectorSpec spec() {
        return new ConnectorSpec(
                "sim", List.of(), "", List.of(Direction.values()), true, true, List.of(NAME), List.of(), List.of());
    }

    @Override
    public Source openSource(SourceContext context) {
        faults.point("opening " + context.options().text(NAME));
        return new SimSource(topic(context.options().text(NAME)), context, this);
    }

    @Override
    public Sink openSink(SinkContext context) {
        return new SimSink(table(context.options().text(NAME)), faults);
    }
}
