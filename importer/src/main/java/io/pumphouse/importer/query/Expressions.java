package io.pumphouse.importer.query;

import io.pumphouse.importer.script.Credentials;
import io.pumphouse.importer.script.Span;
import io.pumphouse.importer.script.Token;
import io.pumphouse.model.type.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Walks an expression, or a clause made of them, to find its columns and calls and, roughly, its type. */
final class Expressions {
    private static final Map<String, SqlType> TYPED_LITERALS =
            Map.of("TIMESTAMP", SqlType.TIMESTAMP, "DATE", SqlType.DATE, "TIME", SqlType.TIME);

    private final Text text;
    private final Queries queries;
    private final Scope scope;

    /** An operand, and the place after it. */
    record Operand(Value value, int end) {}

    Expressions(Text text, Queries queries, Scope scope) {
        this.text = text;
        this.queries = queries;
        this.scope = scope;
    }

    Value value(Span span) {
        return text.pump().within(span, () -> walk(span));
    }

    private Value walk(Span span) {
        Terms terms = new Terms();
        int at = 0;
        while (at < span.size()) {
            Operand operand = terms.endsInOperand() && !span.is(at, "(") ? null : operand(span, at);
            if (operand == null) {
                terms.addOperator(span.keyword(at));
                // The precision of a unit, as in SECOND(9), is no operand.
                at = Keywords.isUnit(span, at) && span.is(at + 1, "(") ? span.after(at + 1) : at + 1;
            } else {
                terms.addOperand(operand.value());
                at = operand.end();
            }
        }
        return terms.value();
    }

    private @Nullable Operand operand(Span span, int at) {
        Token token = span.get(at);
        if (token.kind() == Token.Kind.STRING) {
            return string(span, at);
        } else if (token.kind() == Token.Kind.NUMBER) {
            boolean whole = token.text().chars().allMatch(Character::isDigit);
            return new Operand(Value.of(whole ? SqlType.BIGINT : SqlType.DOUBLE), at + 1);
        } else if (span.is(at, "$", "(")) {
            int end = span.after(at + 1);
            return new Operand(text.pump().variables.use(text, span.sub(at, end)), end);
        } else if (span.is(at, "(")) {
            return new Operand(brackets(span.inside(at)), span.after(at));
        } else if (span.is(at, "CASE") && span.after(at) > at + 1) {
            return new Operand(choice(span.inside(at)), span.after(at));
        }
        return token.isName() ? word(span, at) : null;
    }

    private Operand string(Span span, int at) {
        String value = span.get(at).value();
        if (Credentials.isUrlWithLogin(value)) {
            text.replace(span.sub(at, at + 1), text.pump().variables.conceal(span.get(at)));
        }
        return new Operand(Value.of(SqlType.varchar(Math.max(1, value.codePointCount(0, value.length())))), at + 1);
    }

    private Value brackets(Span inside) {
        if (!Queries.isQuery(inside)) {
            return value(inside);
        }
        List<Field> fields = queries.operand(inside).fields();
        return fields.size() == 1 ? fields.get(0).value() : Value.UNKNOWN;
    }

    private Value choice(Span inside) {
        List<Value> results = new ArrayList<>();
        Value subject = null;
        int at = 0;
        while (at < inside.size()) {
            boolean isSubject = at == 0 && !inside.is(0, "WHEN");
            int start = isSubject ? 0 : at + 1;
            int end = inside.find(start, i -> inside.is(i, "WHEN") || inside.is(i, "THEN") || inside.is(i, "ELSE"));
            Value value = value(inside.sub(start, end));
            if (isSubject) {
                subject = value;
            } else if (!inside.is(at, "WHEN")) {
                results.add(value);
            } else if (subject != null) {
                subject.liken(value);
            } else {
                value.suggest(SqlType.BOOLEAN, Guess.Evidence.SUITS);
            }
            at = Math.max(end, at + 1);
        }
        return Value.common(results);
    }

    private @Nullable Operand word(Span span, int at) {
        String word = span.keyword(at);
        if (word.equals("INTERVAL") && !span.isName(at + 1) && at + 1 < span.size()) {
            return interval(span, at);
        } else if (TYPED_LITERALS.containsKey(word) && span.isKind(at + 1, Token.Kind.STRING)) {
            return new Operand(Value.of(TYPED_LITERALS.get(word)), at + 2);
        } else if (word.equals("NULL")) {
            return new Operand(Value.NULL, at + 1);
        } else if (word.equals("TRUE") || word.equals("FALSE") || word.equals("UNKNOWN")) {
            return new Operand(Value.of(SqlType.BOOLEAN), at + 1);
        } else if (Keywords.CLOCKS.contains(word) || Keywords.CONSTANTS.contains(word)) {
            return new Operand(Value.of(Keywords.CLOCKS.contains(word) ? SqlType.TIMESTAMP : null), at + 1);
        } else if (Keywords.isOperator(span, at)) {
            return null;
        }
        int end = span.afterName(at);
        return span.is(end, "(")
                ? new Calls(text, queries, this, scope).call(span, at, end)
                : new Operand(new Columns(text, scope).reference(span.sub(at, end)), end);
    }

    private Operand interval(Span span, int at) {
        int end = span.find(at + 1, i -> span.isName(i));
        value(span.sub(at + 1, end));
        while (Keywords.isUnit(span, end) || (span.is(end, "TO") && Keywords.isUnit(span, end + 1))) {
            end = span.is(end + 1, "(") ? span.after(end + 1) : end + 1;
        }
        return new Operand(Value.of(SqlType.INTERVAL), end);
    }
}
