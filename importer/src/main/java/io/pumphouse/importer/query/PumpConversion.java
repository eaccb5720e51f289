package io.pumphouse.importer.query;

import io.pumphouse.importer.ddl.Definition;
import io.pumphouse.importer.ddl.Header;
import io.pumphouse.importer.ddl.Key;
import io.pumphouse.importer.script.Limits;
import io.pumphouse.importer.script.ScriptError;
import io.pumphouse.importer.script.Span;
import io.pumphouse.importer.script.Token;
import io.pumphouse.model.type.SqlType;
import java.time.Duration;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Converts one pump's INSERT or MERGE, and holds what its views and functions add to it. */
final class PumpConversion {
    final Workspace workspace;
    final String namespace;
    final WithList with = new WithList(this);
    final Variables variables;
    final Set<Key> reads = new LinkedHashSet<>();

    /** The functions that are being written out, each within the last. */
    final Set<Key> inlining = new HashSet<>();

    @Nullable
    Duration allowedDelay;

    private final Definition.Pump pump;
    private int depth;

    PumpConversion(Workspace workspace, Definition.Pump pump) {
        this.workspace = workspace;
        this.pump = pump;
        this.namespace = workspace.addresses.namespace(pump.header().key().schema());
        this.variables = new Variables(workspace.notes);
    }

    ConvertedPump run() {
        variables.add(pump.options());
        Text text = Text.of(this, pump.header(), pump.body(), "");
        Statement statement = new Statement(text);
        SqlLines sql = statement.convert();
        workspace.budget.spend(sql.text().length());
        return new ConvertedPump(
                pump.header(),
                pump.started(),
                sql.text(),
                sql.origins(),
                variables.all(),
                reads,
                statement.target(),
                allowedDelay);
    }

    /** Runs a step that may call itself. */
    <T> T within(Span span, Supplier<T> step) {
        if (++depth > Limits.EXPANSION_DEPTH) {
            throw new ScriptError(
                    span.place(), "views, functions and brackets are nested over " + Limits.EXPANSION_DEPTH + " deep");
        }
        T result = step.get();
        depth--;
        return result;
    }

    @Nullable
    Definition find(Header reader, List<Token> name) {
        return workspace.database.find(Definition.Family.RELATION, reader.candidates(name));
    }

    Undeclared undeclared(Header reader, List<Token> name, boolean isTable) {
        Token server = name.size() > 2 && workspace.database.server(name.get(0)) != null ? name.get(0) : null;
        Key key = reader.candidates(name).get(0);
        Key same = new Key(key.schema().toUpperCase(Locale.ROOT), key.name().toUpperCase(Locale.ROOT));
        return workspace.undeclared.computeIfAbsent(
                same,
                unused ->
                        new Undeclared(key, name.get(0).place(), reader.dialect(), isTable || server != null, server));
    }

    /** Notes an expression that becomes the row's time. */
    void promote(Span expression, Value value) {
        value.suggest(SqlType.TIMESTAMP, Guess.Evidence.NEEDS);
        if (expression.tokens().stream().noneMatch(token -> token.name().equals(Field.ROWTIME))) {
            workspace.notes.warn(
                    expression.place(),
                    "a row that is out of order by this time is no longer discarded; it is a dead letter only "
                            + "where it would make a result wrong");
        }
    }
}
