package io.pumphouse.model.plan;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.type.Column;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A node of a pump's query. Every row has a ROWTIME beside its columns. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "step")
@JsonSubTypes({
    @JsonSubTypes.Type(value = StepPlan.Scan.class, name = "scan"),
    @JsonSubTypes.Type(value = Retime.class, name = "retime"),
    @JsonSubTypes.Type(value = Sort.class, name = "sort"),
    @JsonSubTypes.Type(value = Distinct.class, name = "distinct"),
    @JsonSubTypes.Type(value = StepPlan.Calc.class, name = "calc"),
    @JsonSubTypes.Type(value = WindowJoin.class, name = "windowJoin"),
    @JsonSubTypes.Type(value = TableJoin.class, name = "tableJoin"),
    @JsonSubTypes.Type(value = TableScan.class, name = "tableScan"),
    @JsonSubTypes.Type(value = OneRow.class, name = "oneRow"),
    @JsonSubTypes.Type(value = UnionAll.class, name = "unionAll"),
    @JsonSubTypes.Type(value = Unnest.class, name = "unnest"),
    @JsonSubTypes.Type(value = StepPlan.Exchange.class, name = "exchange"),
    @JsonSubTypes.Type(value = HoppingAggregate.class, name = "hoppingAggregate"),
    @JsonSubTypes.Type(value = SessionAggregate.class, name = "sessionAggregate"),
    @JsonSubTypes.Type(value = SlidingAggregate.class, name = "slidingAggregate"),
    @JsonSubTypes.Type(value = RowtimeSort.class, name = "rowtimeSort"),
    @JsonSubTypes.Type(value = RunStamps.class, name = "runStamps"),
    @JsonSubTypes.Type(value = Rank.class, name = "rank"),
    @JsonSubTypes.Type(value = Scoring.class, name = "scoring"),
    @JsonSubTypes.Type(value = StepPlan.TumblingAggregate.class, name = "tumblingAggregate")
})
public interface StepPlan {
    /** Unique in the pump, and unchanged by edits to stateless steps: state is keyed by it. */
    String id();

    List<Column> columns();

    List<StepPlan> inputs();

    /** Text that differs whenever stored state could not carry over; null for a step with no state. */
    default @Nullable String stateShape() {
        return null;
    }

    /** This step and all that feed it. */
    default Stream<StepPlan> tree() {
        return Stream.concat(Stream.of(this), inputs().stream().flatMap(StepPlan::tree));
    }

    /**
     * Reads a stream.
     *
     * @param columns all of the stream's
     * @param used the places of those that the query reads; the others may hold anything
     */
    record Scan(String id, QualifiedName stream, List<Column> columns, List<Integer> used) implements StepPlan {
        @Override
        public List<StepPlan> inputs() {
            return List.of();
        }
    }

    /**
     * Filters, then projects; ROWTIME passes through.
     *
     * @param projections each has its column's type; a NULL for a NOT NULL column makes a bad row
     */
    record Calc(String id, StepPlan input, @Nullable Expr condition, List<Expr> projections, List<Column> columns)
            implements StepPlan {
        @Override
        public List<StepPlan> inputs() {
            return List.of(input);
        }
    }

    /** Brings rows with equal keys to one worker. It does nothing in one pod. */
    record Exchange(String id, StepPlan input, List<Integer> keys) implements StepPlan {
        @Override
        public List<Column> columns() {
            return input.columns();
        }

        @Override
        public List<StepPlan> inputs() {
            return List.of(input);
        }
    }

    /**
     * Groups by the window that a row's ROWTIME falls in, and by keys. A result's ROWTIME is its window's end.
     *
     * @param columns the window's start, the keys, then the aggregates
     * @param stateShape the window, keys and aggregates, in terms of the stream's own columns
     */
    record TumblingAggregate(
            String id,
            StepPlan input,
            TimeWindows window,
            List<Integer> keys,
            List<Aggregate> aggregates,
            List<Column> columns,
            String stateShape)
            implements GroupedAggregate {
        public TumblingAggregate(
                String id,
                StepPlan input,
                TimeGrain unit,
                List<Integer> keys,
                List<Aggregate> aggregates,
                List<Column> columns,
                String stateShape) {
            this(id, input, new TimeWindows.Calendar(unit), keys, aggregates, columns, stateShape);
        }
    }
}
