package io.pumphouse.planner.resolve;

import static java.util.Objects.requireNonNull;

import io.pumphouse.crds.Api;
import io.pumphouse.crds.PumpRuntimeSpec;
import io.pumphouse.crds.PumpSpec;
import io.pumphouse.crds.RunState;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.option.Direction;
import io.pumphouse.model.option.StartPosition;
import io.pumphouse.model.plan.ErrorStream;
import io.pumphouse.model.plan.ForeignPlan;
import io.pumphouse.model.plan.Merge;
import io.pumphouse.model.plan.PumpPlan;
import io.pumphouse.model.plan.RowtimePlan;
import io.pumphouse.model.plan.StreamPlan;
import io.pumphouse.model.plan.TableScan;
import io.pumphouse.planner.api.Definition;
import io.pumphouse.planner.api.Problem;
import io.pumphouse.planner.api.Reason;
import io.pumphouse.planner.api.ResourceId;
import io.pumphouse.planner.api.ResourceKind;
import io.pumphouse.planner.sql.CompiledPump;
import io.pumphouse.planner.sql.StreamName;
import io.pumphouse.planner.sql.StreamNames;
import io.pumphouse.planner.sql.StreamResolver.Found;
import io.pumphouse.planner.sql.StreamResolver.Refused;
import io.pumphouse.planner.sql.StreamResolver.Resolution;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the streams and the runtime of one pump, and compiles its SQL. */
final class PumpResolution {
    private final Resolver resolver;
    private final ResourceId id;
    private final Definition definition;
    private final PumpSpec spec;
    private final Findings findings = new Findings();
    private final Links links = new Links();
    private final QueriedOptions queried;
    private final Map<StreamName, Resolution> resolutions = new HashMap<>();
    private final Set<Problem> refusals = new LinkedHashSet<>();

    PumpResolution(Resolver resolver, ResourceId id, Definition definition) {
        this.resolver = resolver;
        this.id = id;
        this.definition = definition;
        this.spec = (PumpSpec) definition.spec();
        queried = new QueriedOptions(resolver, links, findings, "sql");
    }

    ResolvedMember resolve() {
        SpecText text = new SpecText(findings);
        String sql = text.required(spec.sql(), "sql");
        long epoch = text.epoch(spec.epoch());
        StartPosition from = text.start(spec.from(), "from");
        Long until = text.micros(spec.until(), "until");
        if (from != null
                && until != null
                && from.kind() == StartPosition.Kind.TIME
                && from.time() > Math.floorDiv(until - 1, 1000)) {
            findings.error(Reason.INVALID_SPEC, "until must be later than from", "until");
        }
        Variables variables = new Variables(LayerReader.read(resolver.inputs, id, definition, findings), findings);
        findRuntime();
        CompiledPump compiled = sql.isEmpty() ? null : compile(sql, variables);

        ResolvedMember.Body body = null;
        if (compiled != null && findings.isClean()) {
            List<StreamUse> inputs =
                    compiled.sources().stream().distinct().map(this::source).toList();
            if (until != null) {
                inputs.stream()
                        .map(StreamUse::plan)
                        .filter(StreamPlan::isNative)
                        .findFirst()
                        .ifPresent(this::refuseUntil);
            }
            List<StreamUse> tables =
                    TableScan.tablesOf(compiled.query()).map(this::source).toList();
            StreamUse output = sink(compiled, variables.forSink(compiled.options()));
            List<StreamPlan> fed = Stream.concat(
                            inputs.stream().map(StreamUse::plan).filter(StreamPlan::isNative),
                            compiled.merge() == null ? Stream.of(output.plan()) : Stream.empty())
                    .toList();
            StartupResolution startup = new StartupResolution(resolver, id, links, findings);
            PumpPlan plan = new PumpPlan(
                    id.member(),
                    epoch,
                    false,
                    Resolver.onError(spec.onError()),
                    from,
                    until,
                    inputs.stream().map(StreamUse::plan).toList(),
                    tables.stream().map(StreamUse::plan).toList(),
                    compiled.query(),
                    output.plan(),
                    variables.forPlan(sql),
                    startup.plan(spec.startup(), fed));
            body = new ResolvedMember.Body(
                    plan,
                    inputs,
                    Stream.of(tables, queried.tables, startup.uses)
                            .flatMap(List::stream)
                            .toList(),
                    output);
        }
        // Stopping takes effect even while the edit that brought it is held.
        boolean started = spec.state() == RunState.STARTED
                && ((PumpSpec) resolver.inputs.current(id).spec()).state() == RunState.STARTED;
        return new ResolvedMember(id, new Checked(findings, variables.status(sql), null), links, started, body);
    }

    private void refuseUntil(StreamPlan input) {
        findings.error(
                Reason.INVALID_SPEC,
                "until cannot end the native stream " + Names.relative(input.name(), id.namespace())
                        + "; set it on the pumps that read foreign streams, and this one completes after them",
                "until");
    }

    private void findRuntime() {
        if (spec.runtime() != null && !spec.runtime().matches(Api.REFERENCE)) {
            findings.error(Reason.INVALID_SPEC, "runtime must be NAME or NAMESPACE/NAME, in lower case", "runtime");
            return;
        }
        QualifiedName name = Names.reference(
                Objects.requireNonNullElse(spec.runtime(), PumpRuntimeSpec.DEFAULT_NAME), id.namespace());
        ResourceId runtime = new ResourceId(ResourceKind.RUNTIME, name);
        links.dependencies.add(runtime);
        boolean implied = name.namespace().equals(id.namespace()) && !resolver.exists(runtime);
        Problem refusal = implied ? null : resolver.refusal(id, runtime, Stream.empty(), "runtime");
        if (refusal != null) {
            findings.error(refusal);
        } else if (!resolver.runtime(name).findings().isClean()) {
            findings.error(Resolver.broken(runtime, resolver.runtime(name).findings(), "runtime"));
        } else {
            links.runtime = name;
        }
    }

    private @Nullable CompiledPump compile(String sql, Variables variables) {
        StreamNames names = resolver.inputs.cache.names(id.namespace(), sql);
        if (names.target() != null) {
            links.into = find(names.target(), Direction.SINK);
        }
        names.sources().forEach(source -> links.from.add(find(source, Direction.SOURCE)));

        PlanningCache.Compiled<CompiledPump> compiled = resolver.inputs.cache.pump(
                id.namespace(),
                sql,
                variables.forCompiling(sql),
                resolutions,
                links.runtime == null
                        ? List.of()
                        : resolver.runtime(links.runtime).functions());
        Problem fault = compiled.problem();
        if (fault != null) {
            // The compiler knows where a refused name stands, and only the planner knows that it may heal.
            Optional<Problem> refusal = refusals.stream()
                    .filter(each -> each.message().equals(fault.message()))
                    .findFirst();
            refusal.ifPresent(refusals::remove);
            findings.error(new Problem(
                    refusal.orElse(fault).reason(), fault.field(), fault.line(), fault.column(), fault.message()));
        }
        refusals.forEach(findings::error);
        return compiled.value();
    }

    /** Notes what the name stands for, and gives it as status shows it. */
    private String find(StreamName typed, Direction direction) {
        QualifiedName name = Names.qualify(typed.namespace(), typed.name(), id.namespace());
        ResourceId stream = new ResourceId(ResourceKind.STREAM, name);
        Problem refusal;
        if (isErrorStream(name)) {
            refusal = direction == Direction.SINK
                    ? Problem.at(Reason.INVALID_SQL, "error_stream can only be read; insert into another stream", "sql")
                    : null;
            resolutions.putIfAbsent(typed, new Found(name, ErrorStream.COLUMNS, RowtimePlan.ARRIVAL, false));
        } else {
            refusal = resolver.refusal(id, stream, Stream.of(ErrorStream.NAME), "sql");
            if (refusal == null) {
                refusal = use(stream, typed, direction);
            }
        }
        if (refusal != null) {
            refusals.add(refusal);
            resolutions.putIfAbsent(typed, new Refused(refusal.message()));
        }
        return Names.relative(name, id.namespace());
    }

    /** Where only a stream's options are wrong, its columns still let the SQL be checked. */
    private @Nullable Problem use(ResourceId stream, StreamName typed, Direction direction) {
        ResolvedStream resolved = resolver.stream(stream);
        if (!resolved.columns().isEmpty()) {
            resolutions.put(typed, resolved.found(stream.name()));
        }
        return resolver.use(stream, direction, links, "sql");
    }

    private boolean isErrorStream(QualifiedName name) {
        return name.equals(new QualifiedName(id.namespace(), ErrorStream.NAME))
                && !resolver.exists(new ResourceId(ResourceKind.STREAM, name));
    }

    private StreamUse source(QualifiedName name) {
        if (isErrorStream(name)) {
            return new StreamUse(ErrorStream.in(id.namespace()), Direction.SOURCE, null, true);
        }
        ResolvedStream stream = resolver.stream(new ResourceId(ResourceKind.STREAM, name));
        ForeignEnd end = stream.ends().get(Direction.SOURCE);
        return new StreamUse(
                new StreamPlan(
                        name,
                        stream.columns(),
                        stream.rowtime(),
                        end == null
                                ? null
                                : queried.plan(new ResourceId(ResourceKind.STREAM, name), end, Direction.SOURCE)),
                Direction.SOURCE,
                end,
                true);
    }

    private StreamUse sink(CompiledPump compiled, List<Setting> limits) {
        QualifiedName name = compiled.target();
        ResolvedStream stream = resolver.stream(new ResourceId(ResourceKind.STREAM, name));
        ForeignEnd end = stream.ends().get(Direction.SINK);
        List<Setting> taken = new ArrayList<>();
        for (Setting limit : limits) {
            if (end != null && end.table().find(limit.name(), Direction.SINK).isPresent()) {
                taken.add(limit);
            } else {
                findings.warn(limit.problem(
                        Reason.INVALID_OPTION,
                        limit.label() + " has no effect on " + Names.relative(name, id.namespace()) + "; "
                                + OptionAdvice.COMMITS));
            }
        }
        if (!taken.isEmpty()) {
            end = OptionMerge.merge(
                    resolver.inputs, requireNonNull(stream.attachment()).below(taken), Direction.SINK);
            end.findings().errors().forEach(findings::error);
        }
        ForeignPlan plan =
                end == null ? null : queried.plan(new ResourceId(ResourceKind.STREAM, name), end, Direction.SINK);
        if (plan != null && compiled.merge() != null) {
            plan = plan.with(Map.of(Merge.OPTION, compiled.merge().asOption()), plan.optionsQuery());
        }
        // How a stream is read is nothing to the pumps that write it, and must not restart them.
        return new StreamUse(
                new StreamPlan(name, compiled.query().columns(), RowtimePlan.ARRIVAL, plan), Direction.SINK, end, true);
    }
}
