package io.pumphouse.importer.query;

import io.pumphouse.importer.ddl.ColumnList;
import io.pumphouse.importer.ddl.Definition;
import io.pumphouse.importer.ddl.Key;
import io.pumphouse.importer.script.ScriptError;
import io.pumphouse.importer.script.Span;
import io.pumphouse.model.type.SqlType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** Writes a SQL function's body in the place of a call, with the casts that its signature implied. */
record Inlining(Text caller, Definition.SqlRoutine routine) {
    Value inline(Span call, Span inside, Expressions expressions) {
        List<ColumnList.Entry> parameters = routine.parameters().entries();
        List<Span> given = inside.split(",");
        Key name = routine.header().key();
        if (given.size() != parameters.size()) {
            throw new ScriptError(call.place(), "function " + name + " takes " + parameters.size() + " arguments");
        }
        Map<String, Scope.Argument> arguments = new LinkedHashMap<>();
        for (int i = 0; i < given.size(); i++) {
            arguments.put(parameters.get(i).name(), argument(given.get(i), parameters.get(i), expressions));
        }
        if (!caller.pump().inlining.add(name)) {
            throw new ScriptError(call.place(), "function " + name + " calls itself, so it cannot be written out");
        }
        Text body = Text.of(caller.pump(), routine.header(), routine.body(), "    ");
        new Expressions(body, new Queries(body), new Scope(List.of(), List.of(), arguments, false))
                .value(routine.body());
        caller.pump().inlining.remove(name);
        caller.workspace().markRead(name);
        caller.replace(call, "CAST(" + guarded(body.of(routine.body()), arguments) + " AS " + routine.result() + ")");
        return Value.of(caller.grammar().type(routine.result()));
    }

    private Scope.Argument argument(Span given, ColumnList.Entry parameter, Expressions expressions) {
        Value value = expressions.value(given);
        SqlType type = parameter.type();
        if (type != null) {
            value.fill(type);
        }
        boolean fits = given.isName(0) && given.afterName(0) == given.size() && Objects.equals(type, value.type());
        String sql = fits ? caller.of(given) : "CAST(" + caller.of(given) + " AS " + parameter.typeText() + ")";
        return new Scope.Argument(sql, Value.of(type));
    }

    private String guarded(String body, Map<String, Scope.Argument> arguments) {
        if (!routine.nullOnNull() || arguments.isEmpty()) {
            return body;
        }
        return arguments.values().stream()
                .map(argument -> argument.sql() + " IS NOT NULL")
                .collect(Collectors.joining(" AND ", "CASE WHEN ", " THEN " + body + " END"));
    }
}
