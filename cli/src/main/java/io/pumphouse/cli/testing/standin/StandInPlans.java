package io.pumphouse.cli.testing.standin;

import io.pumphouse.model.MemberId;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.option.OptionValue;
import io.pumphouse.model.option.Options;
import io.pumphouse.model.plan.ErrorStream;
import io.pumphouse.model.plan.ForeignPlan;
import io.pumphouse.model.plan.Merge;
import io.pumphouse.model.plan.OnError;
import io.pumphouse.model.plan.PipelinePlan;
import io.pumphouse.model.plan.PumpPlan;
import io.pumphouse.model.plan.RowtimePlan;
import io.pumphouse.model.plan.RuntimePlan;
import io.pumphouse.model.plan.RuntimeSettings;
import io.pumphouse.model.plan.StepPlan;
import io.pumphouse.model.plan.StreamPlan;
import io.pumphouse.model.plan.WriterPlan;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Turns a real plan into one that reaches nothing outside. Queries stay as they are. Every writer gives way to one that
 * watches a native stream, and a native stream that is given rows gets a pump that brings them.
 */
final class StandInPlans {
    static final String NATIVE = "stand-in";

    /** No resource's name has a space. */
    private static final String SUFFIX = " in the test";

    private static final RuntimeSettings SETTINGS =
            new RuntimeSettings(100, RuntimeSettings.DEFAULT.spoolBytes(), RuntimeSettings.DEFAULT.deadLetterBytes());

    private final Set<MemberId> pumps;
    private final Set<QualifiedName> given;

    StandInPlans(Set<MemberId> pumps, Set<QualifiedName> given) {
        this.pumps = pumps;
        this.given = given;
    }

    RuntimePlan adapt(RuntimePlan real) {
        List<PipelinePlan> pipelines = real.pipelines().stream()
                .map(this::adapt)
                .filter(pipeline -> !pipeline.pumps().isEmpty())
                .toList();
        return new RuntimePlan(real.version(), real.runtime(), SETTINGS, List.of(), pipelines);
    }

    private PipelinePlan adapt(PipelinePlan real) {
        List<PumpPlan> chosen = real.pumps().stream()
                .filter(pump -> pumps.contains(pump.id()))
                .map(StandInPlans::adapt)
                .toList();
        Map<QualifiedName, StreamPlan> fed = natives(chosen.stream().map(PumpPlan::output));
        Stream<PumpPlan> feeders = natives(chosen.stream().flatMap(pump -> pump.inputs().stream())).values().stream()
                .filter(stream -> given.contains(stream.name()) || !fed.containsKey(stream.name()))
                .map(StandInPlans::feeder);
        return new PipelinePlan(
                Stream.concat(chosen.stream(), feeders).toList(),
                fed.values().stream().map(StandInPlans::watcher).toList());
    }

    private static Map<QualifiedName, StreamPlan> natives(Stream<StreamPlan> streams) {
        return streams.filter(StreamPlan::isNative)
                .collect(Collectors.toMap(StreamPlan::name, stream -> stream, (first, same) -> first, TreeMap::new));
    }

    private static PumpPlan adapt(PumpPlan pump) {
        return new PumpPlan(
                pump.id(),
                pump.epoch(),
                true,
                pump.onError(),
                null,
                pump.untilMicros(),
                pump.inputs().stream().map(input -> adapt(input, false)).toList(),
                pump.tables().stream()
                        .map(table -> adapt(
                                table, !Ends.parameters(pump, table.name()).isEmpty()))
                        .toList(),
                pump.query(),
                pump.output().withEnd(real -> sink(pump.output().name(), real.options())),
                pump.variables(),
                List.of());
    }

    private static StreamPlan adapt(StreamPlan stream, boolean hasParameters) {
        return stream.withEnd(real -> real.connector().equals(ErrorStream.CONNECTOR)
                ? real
                : new ForeignPlan(
                        hasParameters ? StandInQueries.TYPE : real.connector(),
                        real.format(),
                        real.options()
                                .with(StandInConnector.STREAM, stream.name().toString())));
    }

    private static ForeignPlan sink(QualifiedName stream, Options real) {
        Map<String, OptionValue> merge = new TreeMap<>(real.values());
        merge.keySet().retainAll(Set.of(Merge.OPTION));
        return new ForeignPlan(NATIVE, null, new Options(merge).with(StandInConnector.STREAM, stream.toString()));
    }

    private static PumpPlan feeder(StreamPlan stream) {
        QualifiedName name = stream.name();
        List<Integer> all = IntStream.range(0, stream.columns().size()).boxed().toList();
        return new PumpPlan(
                MemberId.pump(name.namespace(), name.name() + SUFFIX),
                0,
                true,
                OnError.DEAD_LETTER,
                null,
                null,
                List.of(new StreamPlan(name, stream.columns(), RowtimePlan.ARRIVAL, sink(name, Options.NONE))),
                new StepPlan.Scan("given", name, stream.columns(), all),
                stream,
                Options.NONE);
    }

    private static WriterPlan watcher(StreamPlan stream) {
        QualifiedName name = stream.name();
        return new WriterPlan(
                MemberId.writer(name.namespace(), name.name() + SUFFIX),
                0,
                true,
                OnError.DEAD_LETTER,
                name,
                stream.columns(),
                sink(name, Options.NONE));
    }
}
