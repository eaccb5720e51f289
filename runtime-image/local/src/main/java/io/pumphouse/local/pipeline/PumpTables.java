package io.pumphouse.local.pipeline;

import io.pumphouse.engine.step.Query;
import io.pumphouse.engine.step.QueryContext;
import io.pumphouse.engine.step.Receiver;
import io.pumphouse.engine.step.Step;
import io.pumphouse.local.lookup.LookupWorker;
import io.pumphouse.local.lookup.Question;
import io.pumphouse.local.work.Reader;
import io.pumphouse.local.work.Task;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.plan.StepPlan;
import io.pumphouse.model.plan.TableJoin;
import io.pumphouse.model.report.Trouble;
import io.pumphouse.spi.Lookup;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The tables that one pump joins: those that it reads whole, and those that it asks by key. */
final class PumpTables {
    private final PumpNode pump;
    private final Task pipeline;
    private final Map<QualifiedName, LoadedTable> loaded = new LinkedHashMap<>();
    private final List<LookupGate> gates = new ArrayList<>();

    PumpTables(PumpNode pump, Task pipeline) {
        this.pump = pump;
        this.pipeline = pipeline;
    }

    Lookup whole(QualifiedName name) {
        return loaded.computeIfAbsent(
                name,
                absent -> new LoadedTable(
                        pump.plan(),
                        pump.plan().tables().stream()
                                .filter(table -> table.name().equals(name))
                                .findFirst()
                                .orElseThrow(),
                        pump.around(),
                        pipeline));
    }

    /** Builds a step, behind a gate if it asks a database. */
    Step step(StepPlan plan, QueryContext context, Receiver output) {
        if (plan instanceof TableJoin) {
            for (Question question : Question.of(pump.plan(), pump.around().plugins())) {
                if (question.join().equals(plan)) {
                    LookupGate gate = new LookupGate(pump, question, context, output, pipeline);
                    gates.add(gate);
                    return gate;
                }
            }
        }
        return Query.step(plan, context, output);
    }

    boolean load() {
        boolean fed = false;
        for (LoadedTable table : loaded.values()) {
            fed |= table.feed();
        }
        return fed;
    }

    /** A gate gives no rows while one nearer the output is crowded. */
    boolean feed() {
        boolean fed = false;
        for (LookupGate gate : gates) {
            fed |= gate.feed();
            if (gate.crowded()) {
                break;
            }
        }
        return fed;
    }

    boolean loaded() {
        return loaded.values().stream().allMatch(LoadedTable::ready);
    }

    boolean opened() {
        return loaded() && gates.stream().allMatch(gate -> gate.worker.opened());
    }

    boolean crowded() {
        return gates.stream().anyMatch(LookupGate::crowded);
    }

    boolean holdsRows() {
        return !gates.stream().allMatch(LookupGate::empty);
    }

    Stream<WaitingRows> waiting() {
        return gates.stream().map(gate -> gate.waiting);
    }

    Stream<Reader> readers() {
        return Stream.concat(
                loaded.values().stream().map(LoadedTable::worker),
                gates.stream().map(gate -> gate.worker));
    }

    Stream<Trouble> troubles() {
        return Stream.concat(
                loaded.values().stream().flatMap(table -> Stream.ofNullable(table.trouble())),
                gates.stream().flatMap(gate -> Stream.ofNullable(gate.worker.trouble())));
    }

    /** By table. */
    Map<String, Long> askingMillis() {
        return gates.stream()
                .map(gate -> gate.worker)
                .collect(Collectors.toMap(LookupWorker::table, LookupWorker::askingMillis, Math::max));
    }
}
