package io.pumphouse.cli.explain;

import io.pumphouse.engine.plugin.Plugins;
import io.pumphouse.model.option.Direction;
import io.pumphouse.model.plan.ErrorStream;
import io.pumphouse.model.plan.ForeignPlan;
import io.pumphouse.model.plan.MemberPlan;
import io.pumphouse.model.plan.OnError;
import io.pumphouse.model.plan.PumpPlan;
import io.pumphouse.model.plan.RuntimePlan;
import io.pumphouse.model.plan.StreamPlan;
import io.pumphouse.model.plan.WriterPlan;
import io.pumphouse.model.report.Delivery;
import io.pumphouse.planner.api.Outcome;
import io.pumphouse.planner.api.ResourceId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says how often a pump's rows reach each sink: the weakest of what the connectors on their way offer. */
final class Deliveries {
    private final Plugins plugins = Plugins.onClassPath();
    private final List<MemberPlan> members;
    private final Map<ResourceId, Delivery> ofInputs = new HashMap<>();

    Deliveries(Outcome outcome) {
        members =
                outcome.plans().values().stream().flatMap(RuntimePlan::members).toList();
    }

    List<String> of(PumpPlan pump) {
        StreamPlan output = pump.output();
        List<String> lines = new ArrayList<>(List.of(line(output.name().toString(), output.foreign(), pump)));
        writersOf(pump)
                .forEach(writer -> lines.add(line(ResourceId.of(writer.id()).toString(), writer.sink(), pump)));
        lines.add("a bad row " + (pump.onError() == OnError.STOP ? "stops the pump" : "becomes a dead letter"));
        return lines;
    }

    Stream<WriterPlan> writersOf(PumpPlan pump) {
        return all(WriterPlan.class)
                .filter(writer -> writer.stream().equals(pump.output().name()));
    }

    private String line(String target, @Nullable ForeignPlan sink, PumpPlan pump) {
        Delivery delivery =
                sink == null ? ofInputs(pump) : offered(sink, Direction.SINK).weakest(ofInputs(pump));
        return "to " + target + " (" + (sink == null ? "native" : sink.connector()) + "): "
                + delivery.guarantee().name().toLowerCase(Locale.ROOT).replace('_', ' ')
                + (delivery.reason().isEmpty() ? "" : ", since " + delivery.reason());
    }

    private Delivery ofInputs(PumpPlan pump) {
        ResourceId id = ResourceId.of(pump.id());
        Delivery weakest = ofInputs.get(id);
        if (weakest == null) {
            weakest = pump.inputs().stream().flatMap(this::feeding).reduce(Delivery.EXACTLY_ONCE, Delivery::weakest);
            ofInputs.put(id, weakest);
        }
        return weakest;
    }

    private Stream<Delivery> feeding(StreamPlan stream) {
        ForeignPlan source = stream.foreign();
        return source != null
                ? Stream.of(offered(source, Direction.SOURCE))
                : all(PumpPlan.class)
                        .filter(pump -> pump.output().name().equals(stream.name()))
                        .map(this::ofInputs);
    }

    private Delivery offered(ForeignPlan end, Direction direction) {
        return end.connector().equals(ErrorStream.CONNECTOR)
                ? Delivery.EXACTLY_ONCE
                : plugins.bind(end).connector().delivery(direction, end.options());
    }

    private <T extends MemberPlan> Stream<T> all(Class<T> kind) {
        return members.stream().filter(kind::isInstance).map(kind::cast);
    }
}
