package io.pumphouse.planner.resolve;

import static java.util.Objects.requireNonNull;

import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.option.DatabaseOptions;
import io.pumphouse.model.option.Direction;
import io.pumphouse.model.option.OptionSpec;
import io.pumphouse.model.option.OptionTrait;
import io.pumphouse.model.option.OptionType;
import io.pumphouse.model.plan.ForeignPlan;
import io.pumphouse.model.plan.OptionsQuery;
import io.pumphouse.model.plan.StepPlan;
import io.pumphouse.model.plan.StreamPlan;
import io.pumphouse.model.type.Column;
import io.pumphouse.planner.api.Problem;
import io.pumphouse.planner.api.Reason;
import io.pumphouse.planner.api.ResourceId;
import io.pumphouse.planner.api.ResourceKind;
import io.pumphouse.planner.api.Spelling;
import io.pumphouse.planner.sql.StreamName;
import io.pumphouse.planner.sql.StreamResolver;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Compiles the OPTIONS_QUERY of each end of one member. Whatever a query gives counts as a developer's. */
final class QueriedOptions {
    /** Planning has used their values, or they would turn a table's data into SQL. */
    private static final Set<String> FIXED = Set.of(
            OptionTable.PARSER,
            OptionTable.FORMATTER,
            OptionsQuery.OPTION.name(),
            SavedOptions.SWITCH.name(),
            DatabaseOptions.QUERY.name(),
            DatabaseOptions.STATEMENT.name());

    /** The tables that the queries read. */
    final List<StreamUse> tables = new ArrayList<>();

    private final Resolver resolver;
    private final Links links;
    private final Findings findings;
    private final String field;

    /** @param field where the member's errors point */
    QueriedOptions(Resolver resolver, Links links, Findings findings, String field) {
        this.resolver = resolver;
        this.links = links;
        this.findings = findings;
        this.field = field;
    }

    /** @param owner the stream or writer, in whose namespace the query names its tables */
    ForeignPlan plan(ResourceId owner, ForeignEnd end, Direction direction) {
        Effective option = end.effective().get(OptionsQuery.OPTION.name());
        if (option == null || option.setting().source() == Setting.Source.ABSENT_SECRET) {
            return end.plan();
        }
        String sql = option.setting().value();
        Map<StreamName, StreamResolver.Resolution> streams = new HashMap<>();
        List<StreamPlan> read = new ArrayList<>();
        resolver.inputs
                .cache
                .names(owner.namespace(), sql)
                .sources()
                .forEach(name -> streams.put(name, table(owner, name, read)));
        PlanningCache.Compiled<StepPlan.Calc> compiled = resolver.inputs.cache.table(owner.namespace(), sql, streams);
        StepPlan.Calc query = compiled.value();
        if (query == null) {
            Problem fault = requireNonNull(compiled.problem());
            refuse(
                    owner,
                    Reason.INVALID_OPTION,
                    option.isSecret() ? "it does not compile" : "line " + fault.line() + ": " + fault.message());
            return end.plan();
        }
        List<Column> options = query.columns().stream()
                .map(column -> option(owner, end, direction, column))
                .toList();
        end.table().options().stream()
                .filter(each ->
                        each.has(OptionTrait.REQUIRED) && each.appliesTo(direction) && each.defaultValue() == null)
                .filter(each -> !each.name().equals(OptionTable.formatKey(direction)) || !end.namesFormat())
                .filter(each -> !end.effective().containsKey(each.name()) && Column.indexOf(options, each.name()) < 0)
                .forEach(each -> refuse(
                        owner, Reason.INVALID_OPTION, "option " + each.name() + " is required; select it, or set it"));
        return end.plan()
                .with(
                        Map.of(),
                        new OptionsQuery(
                                new StepPlan.Calc(
                                        query.id(), query.input(), query.condition(), query.projections(), options),
                                read));
    }

    private StreamResolver.Resolution table(ResourceId owner, StreamName typed, List<StreamPlan> read) {
        QualifiedName name = Names.qualify(typed.namespace(), typed.name(), owner.namespace());
        ResourceId id = new ResourceId(ResourceKind.STREAM, name);
        links.dependencies.add(id);
        Problem refusal = resolver.refusal(owner, id, Stream.empty(), field);
        refusal = refusal == null ? resolver.use(id, Direction.SOURCE, links, field) : refusal;
        if (refusal != null) {
            findings.error(refusal);
            return new StreamResolver.Refused(refusal.message());
        }
        ResolvedStream stream = resolver.stream(id);
        ForeignEnd end = stream.ends().get(Direction.SOURCE);
        if (end == null || !stream.table()) {
            return new StreamResolver.Refused(id + " is no table; give it mode: Table");
        }
        // One that it has from its server is that of the server's other streams.
        Effective nested = end.effective().get(OptionsQuery.OPTION.name());
        if (nested != null && !nested.trusted()) {
            return new StreamResolver.Refused(id + " has an OPTIONS_QUERY of its own; remove that");
        }
        StreamPlan plan = new StreamPlan(name, stream.columns(), stream.rowtime(), end.plan());
        read.add(plan);
        tables.add(new StreamUse(plan, Direction.SOURCE, end, true));
        return new StreamResolver.Found(name, stream.columns(), stream.rowtime(), true);
    }

    /** The column under its option's canonical name. */
    private Column option(ResourceId owner, ForeignEnd end, Direction direction, Column column) {
        OptionTable.Match match = end.table().find(column.name(), direction).orElse(null);
        if (match == null) {
            Stream<String> names = end.table().options().stream()
                    .filter(each -> each.appliesTo(direction))
                    .map(OptionSpec::name);
            refuse(
                    owner,
                    Reason.INVALID_OPTION,
                    "its column " + column.name() + " is no option"
                            + Spelling.hint(column.name(), names).orElse("; name it for one with AS"));
            return column;
        }
        OptionSpec option = match.option();
        if (FIXED.contains(match.name())
                || column.type().kind().isNested()
                || (end.listener() != null
                        && (option.type() == OptionType.PORT
                                || option.type() == OptionType.BOOLEAN
                                || option.type() == OptionType.CHOICE))) {
            refuse(owner, Reason.INVALID_OPTION, "it cannot give " + match.name() + "; set that in options");
        } else if (option.has(OptionTrait.SECRET)) {
            refuse(owner, Reason.FORBIDDEN, match.name() + " is secret; take it from a Secret");
        } else if (option.has(OptionTrait.ADMIN_ONLY)
                || (option.has(OptionTrait.ENDPOINT)
                        && (end.server().holdsSecrets()
                                || end.plan().options().secrets().findAny().isPresent()))) {
            refuse(
                    owner,
                    Reason.FORBIDDEN,
                    match.name() + " is for admins, or decides who sees a secret; set it on the ForeignServer");
        }
        return Column.nullable(match.name(), column.type());
    }

    private void refuse(ResourceId owner, Reason reason, String why) {
        findings.error(reason, "the OPTIONS_QUERY of " + owner + ": " + why, field);
    }
}
