package io.pumphouse.planner.sql;

import io.pumphouse.model.plan.TimeGrain;
import io.pumphouse.model.type.Column;
import io.pumphouse.model.type.IntervalUnits;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.model.type.TypeKind;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.calcite.sql.parser.impl.Token;

/** The one grammar of types, for column lists, CAST and variables. */
final class TypeParser {
    private static final int LONGEST_PADDED = 65_535;
    private static final Pattern NUMBER = Pattern.compile("[0-9]{1,10}");
    private static final List<String> STANDARD_NAMES = Stream.of(TypeKind.values())
            .filter(kind -> kind != TypeKind.INTERVAL && kind != TypeKind.INTERVAL_MONTHS)
            .map(TypeKind::name)
            .toList();

    private final Tokens in;

    TypeParser(Tokens in) {
        this.in = in;
    }

    /** All of the text, as a list of columns. */
    List<Column> columns() {
        boolean enclosed = in.accept("(");
        List<Column> columns = fields(0);
        if (enclosed) {
            in.expect(")");
        }
        if (!in.atEnd()) {
            throw in.expected("a comma");
        }
        return columns;
    }

    SqlType type() {
        return type(0);
    }

    /** What a CAST may give: any type, or an interval. */
    SqlType castType() {
        if (!in.accept("INTERVAL")) {
            return type();
        }
        Token start = in.peek();
        TimeGrain first = unit();
        TimeGrain last = in.accept("TO") ? unit() : first;
        if (first.compareTo(last) < 0
                || (first == TimeGrain.YEAR || first == TimeGrain.MONTH) != last.compareTo(TimeGrain.DAY) > 0) {
            throw SqlException.at(start, "there is no interval of " + first + " TO " + last);
        }
        return new IntervalUnits(first, last).type();
    }

    /** Its precision changes nothing. */
    private TimeGrain unit() {
        Token token = in.next();
        if (!token.image.matches("(?i)YEAR|MONTH|DAY|HOUR|MINUTE|SECOND")) {
            throw SqlException.at(
                    token, "expected YEAR, MONTH, DAY, HOUR, MINUTE or SECOND but found " + Tokens.show(token));
        }
        if (in.accept("(")) {
            do {
                number("the precision of an interval", 0, 18);
            } while (in.accept(","));
            in.expect(")");
        }
        return TimeGrain.valueOf(Tokens.upper(token));
    }

    private List<Column> fields(int depth) {
        Map<String, Column> fields = new LinkedHashMap<>();
        do {
            Token start = in.peek();
            String name = in.name("a column name");
            if (!Tokens.isWord(in.peek())) {
                throw SqlException.at(
                        in.peek(),
                        "expected the type of " + name + " but found " + Tokens.show(in.peek())
                                + "; a name with other characters than letters, digits and _ needs double quotes");
            }
            SqlType type = type(depth);
            boolean notNull = in.accept("NOT");
            if (!in.accept("NULL") && notNull) {
                throw in.expected("NULL");
            }
            if (fields.put(name, new Column(name, type, !notNull)) != null) {
                throw SqlException.at(start, "there are two columns named " + name + "; rename one");
            }
            if (fields.size() > Limits.COLUMNS) {
                throw SqlException.at(
                        start, "there are over " + Limits.COLUMNS + " columns; declare only those that you need");
            }
        } while (in.accept(",") && !in.atEnd() && !Tokens.is(in.peek(), ")"));
        return List.copyOf(fields.values());
    }

    private SqlType type(int depth) {
        checkNesting(depth);
        SqlType type = namedType(depth);
        while (Tokens.is(in.peek(), "ARRAY") || Tokens.is(in.peek(), "[")) {
            if (Tokens.is(in.next(), "[")) {
                in.expect("]");
            }
            type = SqlType.array(type);
            checkNesting(depth + height(type));
        }
        return type;
    }

    private static int height(SqlType type) {
        return type.children().stream()
                .mapToInt(child -> 1 + height(child.type()))
                .max()
                .orElse(0);
    }

    private void checkNesting(int depth) {
        if (depth > Limits.NESTING) {
            throw SqlException.at(in.peek(), "the type is nested over " + Limits.NESTING + " deep; flatten it");
        }
    }

    private SqlType namedType(int depth) {
        Token start = in.peek();
        String name = in.name("a type");
        return switch (name.toUpperCase(Locale.ROOT)) {
            case "BOOLEAN", "BOOL" -> SqlType.BOOLEAN;
            case "TINYINT" -> SqlType.TINYINT;
            case "SMALLINT" -> SqlType.SMALLINT;
            case "INTEGER", "INT" -> SqlType.INTEGER;
            case "BIGINT" -> SqlType.BIGINT;
            case "DECIMAL", "DEC", "NUMERIC" -> decimal();
            case "REAL" -> SqlType.REAL;
            case "FLOAT" -> size("the precision of FLOAT", 1, 53, 53) <= 24 ? SqlType.REAL : SqlType.DOUBLE;
            case "DOUBLE" -> {
                in.accept("PRECISION");
                yield SqlType.DOUBLE;
            }
            case "CHAR", "CHARACTER" -> in.accept("VARYING") ? varying(TypeKind.VARCHAR) : padded(TypeKind.CHAR);
            case "VARCHAR", "STRING", "TEXT" -> varying(TypeKind.VARCHAR);
            case "BINARY" -> in.accept("VARYING") ? varying(TypeKind.VARBINARY) : padded(TypeKind.BINARY);
            case "VARBINARY", "BYTES" -> varying(TypeKind.VARBINARY);
            case "DATE" -> SqlType.DATE;
            case "TIME" -> SqlType.of(TypeKind.TIME, size("the precision of TIME", 0, 6, 6));
            case "TIMESTAMP" -> timestamp();
            case "ARRAY" -> enclosed(() -> SqlType.array(type(depth + 1)));
            case "MAP" -> enclosed(() -> map(depth + 1));
            case "ROW", "STRUCT" -> enclosed(() -> SqlType.row(fields(depth + 1)));
            case "INTERVAL" ->
                throw SqlException.at(
                        start, "an INTERVAL exists only inside an expression; use a BIGINT of milliseconds");
            default ->
                throw SqlException.at(start, "no type " + name + Names.hint(name, STANDARD_NAMES, "the types are"));
        };
    }

    private SqlType decimal() {
        if (!in.accept("(")) {
            return SqlType.decimal(SqlType.MAX_DECIMAL_DIGITS, 0);
        }
        int precision = number("the precision of DECIMAL", 1, SqlType.MAX_DECIMAL_DIGITS);
        int scale = in.accept(",") ? number("the scale of this DECIMAL", 0, precision) : 0;
        in.expect(")");
        return SqlType.decimal(precision, scale);
    }

    private SqlType varying(TypeKind kind) {
        return SqlType.of(kind, size("the length of " + kind, 1, SqlType.UNBOUNDED, SqlType.UNBOUNDED));
    }

    private SqlType padded(TypeKind kind) {
        return SqlType.of(kind, size("the length of " + kind, 1, LONGEST_PADDED, 1));
    }

    /** Every TIMESTAMP is an instant, so a zone clause changes nothing. */
    private SqlType timestamp() {
        int precision = size("the precision of TIMESTAMP", 0, 9, 6);
        if (in.accept("WITH") || in.accept("WITHOUT")) {
            in.accept("LOCAL");
            in.expect("TIME");
            in.expect("ZONE");
        }
        return SqlType.of(TypeKind.TIMESTAMP, precision);
    }

    private SqlType map(int depth) {
        Token start = in.peek();
        SqlType key = type(depth);
        if (key.kind().isNested()) {
            throw SqlException.at(start, "the key of a MAP cannot be " + key + "; use a scalar type");
        }
        in.expect(",");
        return SqlType.map(key, type(depth));
    }

    private SqlType enclosed(Supplier<SqlType> content) {
        boolean round = in.accept("(");
        if (!round) {
            in.expect("<");
        }
        SqlType type = content.get();
        in.expect(round ? ")" : ">");
        return type;
    }

    private int size(String what, int least, int most, int unstated) {
        if (!in.accept("(")) {
            return unstated;
        }
        int size = number(what, least, most);
        in.expect(")");
        return size;
    }

    private int number(String what, int least, int most) {
        Token token = in.next();
        long value = NUMBER.matcher(token.image).matches() ? Long.parseLong(token.image) : -1;
        if (value < least || value > most) {
            throw SqlException.at(
                    token, what + " must be from " + least + " to " + most + ", not " + Tokens.show(token));
        }
        return (int) value;
    }
}
