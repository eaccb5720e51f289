package io.pumphouse.importer.query;

import io.pumphouse.importer.script.Span;
import io.pumphouse.importer.script.Token;
import io.pumphouse.model.type.SqlType;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds what a name in an expression means, and respells it where Pumphouse would find something else. */
record Columns(Text text, Scope scope) {
    Value reference(Span reference) {
        List<Token> parts = reference.nameParts();
        Scope.Argument argument =
                scope.arguments().get(parts.get(parts.size() - 1).name());
        if (argument != null) {
            text.replace(reference, argument.sql());
            return argument.value();
        }
        text.workspace().budget.spend(scope.width() / 16 + 1);
        int qualifiers = qualifiers(parts);
        List<Source> sources = qualifiers == 0
                ? scope.sources()
                : scope.source(parts.get(qualifiers - 1).name()).stream().toList();
        Span name = reference.sub(2 * qualifiers, 2 * qualifiers + 1);
        Value value = column(name, sources, qualifiers > 0);
        if (qualifiers > 1) {
            text.replace(reference, text.of(reference.from(2 * (qualifiers - 1))));
        }
        // Any further parts are fields of a ROW, such as a log parser gives.
        return parts.size() > qualifiers + 1 ? Value.UNKNOWN : value;
    }

    /** How many parts come before the column: the stream's alias, and perhaps its schema and catalog. */
    private int qualifiers(List<Token> parts) {
        return IntStream.range(1, Math.min(parts.size(), 4))
                .filter(count -> scope.source(parts.get(count - 1).name()).isPresent())
                .findFirst()
                .orElse(0);
    }

    private Value column(Span span, List<Source> sources, boolean qualified) {
        Token token = span.get(0);
        String name = token.name();
        Optional<Scope.Match> match = Scope.declared(sources, name);
        if (match.isPresent()) {
            if (match.get().hasTwin() && token.kind() == Token.Kind.WORD && !text.isSpringQl()) {
                text.replace(span, Token.quote(name));
            } else if (!qualified) {
                text.protect(span);
            }
            return match.get().field().value();
        }
        if (name.equalsIgnoreCase(Field.ROWTIME)) {
            return Value.of(SqlType.TIMESTAMP);
        }
        if (name.equals(Source.ARRIVAL)) {
            text.notes()
                    .warn(token.place(), Source.ARRIVAL + " is now ROWTIME, the time at which Pumphouse reads the row");
            text.replace(
                    span, (qualified || sources.isEmpty() ? "" : sources.get(0).qualifier()) + Field.ROWTIME);
            return Value.of(SqlType.TIMESTAMP);
        }
        if (text.isSpringQl() && name.equals("PTIME")) {
            return processingTime(span, sources);
        }
        return scope.undeclared(sources, name);
    }

    /** ROWTIME is the time of arrival only in a stream that has no time of its own. */
    private Value processingTime(Span span, List<Source> sources) {
        if (sources.stream().anyMatch(source -> source.rowtimeColumn().isPresent())) {
            text.notes()
                    .warn(span.place(), "ptime is now ROWTIME, which here is the row's own time and not its arrival");
        }
        text.replace(span, Field.ROWTIME);
        return Value.of(SqlType.TIMESTAMP);
    }
}
