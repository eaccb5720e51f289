package io.pumphouse.planner.resolve;

import io.pumphouse.crds.ForeignStreamSpec;
import io.pumphouse.crds.OptionStatus;
import io.pumphouse.crds.RowtimeSpec;
import io.pumphouse.crds.StreamMode;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.catalog.ConnectorSpec;
import io.pumphouse.model.option.Direction;
import io.pumphouse.model.plan.RowtimePlan;
import io.pumphouse.model.plan.TableScan;
import io.pumphouse.model.type.Column;
import io.pumphouse.model.type.TypeKind;
import io.pumphouse.planner.api.Definition;
import io.pumphouse.planner.api.Reason;
import io.pumphouse.planner.api.ResourceId;
import io.pumphouse.planner.api.Spelling;
import io.pumphouse.planner.sql.StreamResolver;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A stream with its server's options laid under its own.
 *
 * @param findings those that hold in either direction
 * @param attachment null for a native stream, and when its server cannot be used
 * @param ends each direction of a foreign stream
 */
record ResolvedStream(
        List<Column> columns,
        RowtimePlan rowtime,
        boolean table,
        Findings findings,
        @Nullable Attachment attachment,
        Map<Direction, ForeignEnd> ends,
        Set<ResourceId> dependencies) {
    static ResolvedStream of(Resolver resolver, ResourceId id, Definition definition) {
        ForeignStreamSpec spec = (ForeignStreamSpec) definition.spec();
        Findings findings = new Findings();
        String columnsText = new SpecText(findings).required(spec.columns(), "columns");
        List<Column> columns = columnsText.isEmpty()
                ? List.of()
                : columns(resolver.inputs.cache.columns(id.namespace(), columnsText), findings);
        boolean table = spec.mode() == StreamMode.TABLE;
        if (table && (spec.server() == null || spec.rowtime() != null)) {
            findings.error(Reason.INVALID_SPEC, ForeignStreamSpec.TABLE_IS_STORED, "mode");
        }
        Set<ResourceId> dependencies = new TreeSet<>();
        if (spec.server() == null) {
            if (!spec.options().isEmpty() || !spec.optionsFrom().isEmpty() || spec.rowtime() != null) {
                findings.error(Reason.INVALID_SPEC, ForeignStreamSpec.NATIVE_IS_BARE, "server");
            }
            return new ResolvedStream(columns, RowtimePlan.ARRIVAL, table, findings, null, Map.of(), dependencies);
        }
        RowtimePlan rowtime = rowtime(spec.rowtime(), columns, findings);
        Layer own = LayerReader.read(resolver.inputs, id, definition, findings);
        Server server = resolver.serverFor(id, spec.server(), dependencies, findings);
        if (server == null) {
            return new ResolvedStream(columns, rowtime, table, findings, null, Map.of(), dependencies);
        }
        ConnectorSpec connector = server.connector();
        if (table
                && connector.options().stream()
                        .noneMatch(option -> option.name().equals(TableScan.CACHE_TTL.name()))) {
            findings.error(
                    Reason.INVALID_SPEC,
                    "the " + connector.type()
                            + " connector has no tables; remove mode, and join it as a stream with OVER",
                    "mode");
        }
        Attachment attachment = Attachment.of(resolver.inputs, id, server, own, columns, columnsText, findings);
        Map<Direction, ForeignEnd> ends = new EnumMap<>(Direction.class);
        for (Direction direction : Direction.values()) {
            ends.put(direction, OptionMerge.merge(resolver.inputs, attachment, direction));
        }
        if (!table && !attachment.isIncomplete()) {
            ends.computeIfPresent(Direction.SOURCE, (direction, end) -> DatabaseRules.asStream(end));
        }
        return new ResolvedStream(columns, rowtime, table, findings, attachment, ends, dependencies);
    }

    private static List<Column> columns(PlanningCache.Compiled<List<Column>> compiled, Findings findings) {
        if (compiled.problem() != null) {
            findings.error(compiled.problem());
        }
        return Objects.requireNonNullElse(compiled.value(), List.of());
    }

    private static RowtimePlan rowtime(@Nullable RowtimeSpec spec, List<Column> columns, Findings findings) {
        RowtimePlan usual = RowtimePlan.ARRIVAL;
        if (spec == null) {
            return usual;
        }
        SpecText text = new SpecText(findings);
        return new RowtimePlan(
                spec.column() == null || columns.isEmpty() ? null : rowtimeColumn(spec.column(), columns, findings),
                text.millis(spec.lateness(), 0, usual.latenessMillis(), "rowtime", "lateness"),
                text.millis(spec.idleAfter(), 1, usual.idleAfterMillis(), "rowtime", "idleAfter"),
                Objects.requireNonNullElse(spec.advanceWhenIdle(), usual.advanceWhenIdle()),
                text.millis(spec.maxAhead(), 0, usual.maxAheadMillis(), "rowtime", "maxAhead"));
    }

    private static @Nullable String rowtimeColumn(String name, List<Column> columns, Findings findings) {
        int index = Column.indexOf(columns, name);
        if (index >= 0 && columns.get(index).type().kind() == TypeKind.TIMESTAMP) {
            return columns.get(index).name();
        }
        String fault = index < 0
                ? "is not a column"
                        + Spelling.hint(name, columns.stream().map(Column::name))
                                .orElse("; add it to columns")
                : "is " + columns.get(index).type() + "; declare it as TIMESTAMP";
        findings.error(Reason.INVALID_SPEC, "rowtime.column " + name + " " + fault, "rowtime", "column");
        return null;
    }

    /** What is wrong with using it in one direction. */
    Findings findings(Direction direction) {
        Findings all = new Findings();
        all.addAll(findings);
        ForeignEnd end = ends.get(direction);
        if (end != null) {
            all.addAll(end.findings());
        }
        return all;
    }

    /** As the compiler sees it. */
    StreamResolver.Found found(QualifiedName name) {
        ForeignEnd source = ends.get(Direction.SOURCE);
        ForeignEnd sink = ends.get(Direction.SINK);
        return new StreamResolver.Found(
                name,
                columns,
                rowtime,
                table,
                sink != null && DatabaseRules.writesTable(sink),
                table && source != null ? DatabaseRules.parameters(source) : null);
    }

    /**
     * A stream is valid if it serves in one of the directions that pumps use, so that a pump which uses it the wrong way
     * round does not condemn it. One that no pump uses is judged in the direction that suits it best.
     */
    Checked checked(Set<Direction> used) {
        if (attachment == null) {
            return Checked.bare(findings);
        }
        List<Direction> supported = attachment.server().connector().directions();
        List<ForeignEnd> candidates = ends.entrySet().stream()
                .filter(end -> used.isEmpty() ? supported.contains(end.getKey()) : used.contains(end.getKey()))
                .map(Map.Entry::getValue)
                .sorted(Comparator.comparing((ForeignEnd end) -> !end.namesFormat())
                        .thenComparingInt(end -> end.findings().errors().size()))
                .limit(used.isEmpty() ? 1 : used.size())
                .toList();
        List<ForeignEnd> clean =
                candidates.stream().filter(end -> end.findings().isClean()).toList();
        Findings all = new Findings();
        all.addAll(findings);
        Map<String, OptionStatus> options = new TreeMap<>();
        for (ForeignEnd end : clean.isEmpty() ? candidates : clean) {
            all.addAll(end.findings());
            end.options().forEach(option -> options.putIfAbsent(option.name(), option));
        }
        return new Checked(all, List.copyOf(options.values()), attachment.writeback());
    }
}
