package io.pumphouse.planner.sql;

import io.pumphouse.model.function.ColumnLayout;
import io.pumphouse.model.function.LogFormat;
import io.pumphouse.model.function.Notation;
import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.type.Column;
import io.pumphouse.model.type.SqlType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Plans the log parsers, whose constant arguments give the fields of their result. */
final class LogRows {
    private LogRows() {}

    static Expr regex(Functions functions, Arguments arguments) {
        int groups = Patterns.groups(arguments.expect(2, 3));
        if (groups == 0) {
            throw SqlException.at(
                    arguments.position(1), "the regular expression has no group; put brackets around each field");
        }
        List<Column> fields = numbered(groups, arguments);
        if (arguments.count() == 3) {
            String names = described(arguments, 2);
            boolean typed = Stream.of(names.split(",", -1))
                    .anyMatch(name -> name.strip().matches("(\"[^\"]*\"|\\w+)\\s.*"));
            fields = columns(arguments, 2, typed ? names : names.replace(",", " VARCHAR,") + " VARCHAR", false);
            if (fields.size() != groups
                    || entries(arguments, 2, typed ? names : "a VARCHAR").stream()
                            .anyMatch(entry -> entry.format() != null)) {
                throw SqlException.at(
                        arguments.position(2),
                        "name each of the " + groups + " groups, with perhaps a type but no date format");
            }
        }
        return row(functions, arguments.with(arguments.name(), arguments.get(0), arguments.get(1)), fields);
    }

    static Expr delimited(Functions functions, Arguments arguments) {
        List<Expr> values = new ArrayList<>(arguments.expect(3, 5).values());
        Optional<String> count =
                arguments.literal(1).filter(value -> values.get(1).type().kind().isInteger());
        if (count.isPresent()) {
            String list = numbered(Long.parseLong(count.get()), arguments).stream()
                    .map(column -> column.name() + " TEXT")
                    .collect(Collectors.joining(","));
            values.set(1, Literals.text(list));
        }
        for (int i = 3; i < values.size(); i++) {
            values.set(i, Types.isNull(values.get(i)) ? Literals.text("") : values.get(i));
        }
        if (arguments.literal(2).filter(String::isEmpty).isPresent()) {
            throw SqlException.at(arguments.position(2), "the delimiter is empty; write one such as ','");
        }
        if (arguments.count() == 5
                && arguments
                        .literal(4)
                        .filter(quote -> quote.codePoints().count() > 2)
                        .isPresent()) {
            throw SqlException.at(arguments.position(4), "the quote is one character, or an opening and a closing one");
        }
        Arguments listed = new Arguments(arguments.name(), values, arguments.where());
        return row(functions, listed, columns(listed, 1, described(listed, 1), false));
    }

    static Expr fixed(Functions functions, Arguments arguments) {
        return row(functions, arguments.expect(2, 2), columns(arguments, 1, described(arguments, 1), true));
    }

    static Expr web(Functions functions, Arguments arguments) {
        LogFormat format = arguments.expect(2, 2).constant(1, "the format", Notation.LOG_FORMAT, LogFormat.class);
        return row(functions, arguments, numbered(format.fields().size(), arguments));
    }

    static Expr syslog(Functions functions, Arguments arguments) {
        return row(
                functions,
                arguments.count() == 1
                        ? arguments.with(arguments.name(), arguments.get(0), new Expr.Rowtime())
                        : arguments,
                List.of(Column.nullable("COLUMN1", SqlType.TIMESTAMP), Column.nullable("COLUMN2", SqlType.VARCHAR)));
    }

    private static Expr row(Functions functions, Arguments arguments, List<Column> fields) {
        Expr.FunctionCall call = functions.fromCatalog(arguments);
        return new Expr.FunctionCall(call.name(), call.arguments(), SqlType.row(fields), null);
    }

    private static List<Column> numbered(long count, Arguments arguments) {
        if (count < 1 || count > Limits.PARSED_FIELDS) {
            throw SqlException.at(
                    arguments.position(1), "a log parser gives from 1 to " + Limits.PARSED_FIELDS + " fields");
        }
        return LongStream.rangeClosed(1, count)
                .mapToObj(number -> Column.nullable("COLUMN" + number, SqlType.VARCHAR))
                .toList();
    }

    private static String described(Arguments arguments, int index) {
        if (arguments.secret(index) != null) {
            throw SqlException.at(
                    arguments.position(index), "status shows the names of columns, so they cannot come from a secret");
        }
        return arguments.constant(index, "the list of columns");
    }

    private static List<ColumnLayout.Entry> entries(Arguments arguments, int index, String text) {
        return arguments
                .checked(index, () -> (ColumnLayout) Notation.COLUMNS.parse(text))
                .entries();
    }

    private static List<Column> columns(Arguments arguments, int index, String text, boolean placed) {
        Map<String, Column> columns = new LinkedHashMap<>();
        for (ColumnLayout.Entry entry : entries(arguments, index, text)) {
            Column column = arguments.checked(index, () -> column(entry, placed));
            if (columns.put(column.name(), column) != null) {
                throw SqlException.at(
                        arguments.position(index), "there are two columns named " + column.name() + "; rename one");
            }
        }
        return List.copyOf(columns.values());
    }

    private static Column column(ColumnLayout.Entry entry, boolean placed) {
        String name = "the column " + entry.name();
        SqlType type;
        try {
            type = new TypeParser(new Tokens(entry.type())).type();
        } catch (SqlException e) {
            throw new IllegalArgumentException("in " + name + ", " + e.getMessage(), e);
        }
        if (entry.format() != null && !Types.isDatetime(type)) {
            throw new IllegalArgumentException(name + " is no DATE, TIME or TIMESTAMP, so it takes no format");
        }
        if (placed != entry.start() >= 0) {
            throw new IllegalArgumentException(
                    name + (placed ? " needs a START, counted from 0" : " takes no START here"));
        }
        return new Column(entry.name(), type, entry.nullable());
    }
}
