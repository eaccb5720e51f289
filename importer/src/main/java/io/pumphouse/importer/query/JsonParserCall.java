package io.pumphouse.importer.query;

import io.pumphouse.importer.ddl.ColumnList;
import io.pumphouse.importer.script.Span;
import io.pumphouse.importer.script.Token;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * A call of SQLstream's Parser UDX that takes members out of a column of JSON, as StreamLab wrote it.
 *
 * @param column the one that holds the JSON
 * @param members the columns that the function adds
 */
record JsonParserCall(String column, List<ColumnList.Entry> members) {
    /** Empty for another format, or with any option but a ROW_PATH of {@code $}. */
    static Optional<JsonParserCall> of(List<Span> arguments, List<ColumnList.Entry> members) {
        if (arguments.size() != 4
                || members.isEmpty()
                || !members.stream().allMatch(member -> member.name().matches("[\\w -]+"))
                || !strings(arguments.get(2)).equals(List.of("JSON"))
                || !strings(arguments.get(3)).equals(List.of("$"))) {
            return Optional.empty();
        }
        Span named = arguments.get(1).is(0, "ROW", "(") ? arguments.get(1).inside(1) : arguments.get(1);
        return named.size() != 1
                ? Optional.empty()
                : Optional.of(new JsonParserCall(
                        named.isName(0) ? named.get(0).name() : named.get(0).value(), members));
    }

    private static List<String> strings(Span span) {
        return span.tokens().stream()
                .filter(token -> token.kind() == Token.Kind.STRING)
                .map(Token::value)
                .toList();
    }

    /** What goes before the cursor's query. */
    String selectFrom() {
        return members.stream()
                .map(member -> ", CAST(JSON_VALUE(" + Token.quote(column) + ", '$[''" + member.name() + "'']') AS "
                        + member.typeText() + ") AS " + Token.quote(member.name()))
                .collect(Collectors.joining("", "SELECT STREAM *", " FROM "));
    }

    List<Field> fields() {
        return members.stream()
                .map(member -> Field.of(member.name(), Value.of(member.type())))
                .toList();
    }
}
