package io.pumphouse.planner.sql;

import io.pumphouse.model.function.Notation;
import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.plan.Operator;
import io.pumphouse.model.type.Column;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.model.type.TypeKind;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlNode;

/** Checks the operands of the operators other than arithmetic, and converts them as {@link Operator} requires. */
final class Operators {
    private Operators() {}

    static Expr test(Operator operator, Expr... operands) {
        return new Expr.Call(operator, List.of(operands), SqlType.BOOLEAN);
    }

    static Expr negatedIf(boolean negated, Expr condition) {
        return negated ? test(Operator.NOT, condition) : condition;
    }

    static Expr expect(Expr expr, SqlType type, SqlNode where) {
        if (!Types.isAssignable(expr.type(), type)) {
            throw SqlException.at(
                    where,
                    "expected " + type + " but found " + expr.type()
                            + (type.kind() == TypeKind.BOOLEAN
                                    ? "; compare it with something"
                                    : castHint(expr.type(), type)));
        }
        return Types.convert(expr, type);
    }

    private static String castHint(SqlType from, SqlType to) {
        return Types.isCastable(from, to) ? "; write CAST(... AS " + to + ")" : "";
    }

    /** A comparison or an IN. Text that is a literal is read as the type of what it is compared with. */
    static Expr compare(Operator operator, List<Expr> operands, SqlNode where) {
        SqlType family = operands.stream()
                .map(Expr::type)
                .filter(type -> !type.kind().isText())
                .findFirst()
                .orElse(SqlType.VARCHAR);
        if (family.kind().isNested()) {
            throw SqlException.at(where, "values of " + family + " cannot be compared; compare their parts");
        }
        List<Expr> typed = operands.stream()
                .map(operand -> !family.kind().isText()
                                && operand instanceof Expr.Literal text
                                && text.type().kind().isText()
                                && text.value() != null
                        ? Literals.readLike(text, family, where)
                        : operand)
                .toList();
        SqlType common = commonType(typed, "compare", where);
        boolean comparesAsItIs = Types.isExact(common)
                || common.kind().isText()
                || common.kind().isBinary()
                || (!common.isNanoTimestamp() && Types.isDatetime(common));
        List<Expr> converted = typed.stream()
                .map(operand -> comparesAsItIs
                                && !Types.isNull(operand)
                                && operand.type().kind() != TypeKind.DATE
                        ? operand
                        : Types.convert(operand, common))
                .toList();
        return new Expr.Call(operator, converted, SqlType.BOOLEAN);
    }

    /** @param parts conditions and results in turn, then the ELSE */
    static Expr choose(List<Expr> parts, SqlNode where) {
        int last = parts.size() - 1;
        List<Expr> results = IntStream.rangeClosed(0, last)
                .filter(i -> i % 2 == 1 || i == last)
                .mapToObj(parts::get)
                .toList();
        SqlType type = commonType(results, "choose between", where);
        List<Expr> converted = IntStream.rangeClosed(0, last)
                .mapToObj(i -> i % 2 == 1 || i == last ? Types.mix(parts.get(i), type) : parts.get(i))
                .toList();
        return new Expr.Call(Operator.CASE, converted, type);
    }

    static Expr nullIf(Expr condition, Expr value, SqlNode where) {
        return choose(List.of(condition, new Expr.Literal(null, Types.UNTYPED_NULL), value), where);
    }

    /** @param operator GREATEST or LEAST */
    static Expr extreme(Operator operator, List<Expr> operands, SqlNode where) {
        return ofCommonType(operator, compare(Operator.IN, operands, where).children(), where);
    }

    static Expr ofCommonType(Operator operator, List<Expr> operands, SqlNode where) {
        SqlType type = commonType(operands, "choose between", where);
        return new Expr.Call(
                operator,
                operands.stream().map(operand -> Types.mix(operand, type)).toList(),
                type);
    }

    static Expr cast(Expr value, SqlType type, SqlNode where) {
        return cast(Operator.CAST, value, type, where);
    }

    /** @param operator CAST or TRY_CAST */
    static Expr cast(Operator operator, Expr value, SqlType type, SqlNode where) {
        if (!Types.isCastable(value.type(), type)) {
            String hint = "";
            if (Types.isNumber(value.type()) && type.kind() == TypeKind.TIMESTAMP) {
                hint = "; TO_TIMESTAMP reads milliseconds since 1970";
            } else if (Types.isNumber(type) && Types.isDated(value.type())) {
                hint = "; UNIX_TIMESTAMP gives milliseconds since 1970";
            } else if (Types.isNumber(type) && Types.isInterval(value.type())) {
                hint = "; name its unit, as in (later - earlier) SECOND";
            }
            throw SqlException.at(where, "cannot CAST " + value.type() + " to " + type + hint);
        }
        return Types.apply(operator, value, type);
    }

    /** Joins halves, so that a long list is not a deep expression. */
    static Expr concatAll(List<Expr> operands, SqlNode where) {
        int half = operands.size() / 2;
        if (half == 0) {
            Expr only = operands.get(0);
            return only.type().kind().isBinary() || only.type().equals(Types.UNTYPED_NULL)
                    ? only
                    : cast(only, SqlType.VARCHAR, where);
        }
        return concat(
                List.of(
                        concatAll(operands.subList(0, half), where),
                        concatAll(operands.subList(half, operands.size()), where)),
                where);
    }

    /** Other scalars are joined as their text. Literals become one, so that a pattern can be written in pieces. */
    static Expr concat(List<Expr> operands, SqlNode where) {
        if (operands.stream().anyMatch(operand -> operand.type().kind() == TypeKind.ARRAY)) {
            return ofCommonType(Operator.APPEND, operands, where);
        }
        List<String> texts = operands.stream()
                .flatMap(operand -> Literals.openText(operand).stream())
                .toList();
        if (texts.size() == operands.size()
                && texts.stream().mapToInt(String::length).sum() <= Notation.LONGEST) {
            return Literals.text(String.join("", texts));
        }
        SqlType type =
                operands.stream().anyMatch(operand -> operand.type().kind().isBinary())
                        ? SqlType.VARBINARY
                        : SqlType.VARCHAR;
        return new Expr.Call(
                Operator.CONCAT,
                operands.stream().map(operand -> joinable(operand, type, where)).toList(),
                type);
    }

    private static Expr joinable(Expr operand, SqlType type, SqlNode where) {
        return Types.isAssignable(operand.type(), type) ? Types.convert(operand, type) : cast(operand, type, where);
    }

    static Expr field(Expr row, String name, SqlNode where) {
        if (row.type().kind() != TypeKind.ROW) {
            throw SqlException.at(
                    where,
                    Types.show(row.type()) + " has no field " + name
                            + (row.type().kind() == TypeKind.MAP
                                    ? "; write ['" + name + "']"
                                    : "; only a ROW has fields"));
        }
        List<String> names = Names.of(row.type().children());
        int index = Names.find(names, name, where);
        if (index < 0) {
            throw SqlException.at(where, "no field " + name + Names.hint(name, names, "the fields are"));
        }
        return new Expr.Call(
                Operator.FIELD,
                List.of(row, new Expr.Literal(String.valueOf(index), SqlType.INTEGER)),
                row.type().child(index));
    }

    static Expr item(Expr list, Expr key, SqlNode where) {
        SqlType type = list.type();
        if (type.kind() == TypeKind.ARRAY) {
            return new Expr.Call(Operator.ITEM, List.of(list, expect(key, SqlType.BIGINT, where)), type.child(0));
        }
        if (type.kind() != TypeKind.MAP) {
            throw SqlException.at(where, "[...] needs an ARRAY or a MAP, not " + Types.show(type));
        }
        return new Expr.Call(Operator.ITEM, List.of(list, key(key, type.child(0), where)), type.child(1));
    }

    /** A key that the key type could not hold is just absent, so it is converted only where it must be. */
    static Expr key(Expr key, SqlType keyType, SqlNode where) {
        boolean comparable = (keyType.kind().isText() && key.type().kind().isText())
                || (keyType.kind().isBinary() && key.type().kind().isBinary())
                || (Types.isExact(keyType) && Types.isExact(key.type()));
        if (key.type().kind().isFloating() && Types.isExact(keyType)) {
            throw SqlException.at(where, "CAST the " + key.type() + " to " + keyType + " to look for it");
        }
        return comparable
                ? key
                : expect(
                        key,
                        keyType.kind() == TypeKind.TIMESTAMP && !keyType.isNanoTimestamp()
                                ? SqlType.TIMESTAMP
                                : keyType,
                        where);
    }

    static Expr cardinality(Expr list, SqlNode where) {
        if (list.type().kind() != TypeKind.ARRAY && list.type().kind() != TypeKind.MAP) {
            throw SqlException.at(where, "CARDINALITY needs an ARRAY or a MAP, not " + Types.show(list.type()));
        }
        return new Expr.Call(Operator.CARDINALITY, List.of(list), SqlType.INTEGER);
    }

    static Expr array(List<Expr> elements, SqlNode where) {
        SqlType type = commonType(elements, "mix", where);
        return new Expr.Call(
                Operator.ARRAY,
                elements.stream().map(element -> Types.mix(element, type)).toList(),
                SqlType.array(type));
    }

    static Expr map(List<Expr> parts, SqlNode where) {
        if (parts.size() % 2 != 0) {
            throw SqlException.at(where, "MAP needs a value after each key");
        }
        List<SqlType> types = IntStream.of(0, 1)
                .mapToObj(first -> commonType(
                        IntStream.range(0, parts.size() / 2)
                                .mapToObj(i -> parts.get(2 * i + first))
                                .toList(),
                        "mix",
                        where))
                .toList();
        if (types.get(0).kind().isNested()) {
            throw SqlException.at(where, "the key of a MAP cannot be " + types.get(0) + "; use a scalar type");
        }
        List<Expr> converted = IntStream.range(0, parts.size())
                .mapToObj(i -> Types.mix(parts.get(i), types.get(i % 2)))
                .toList();
        return new Expr.Call(Operator.MAP, converted, SqlType.map(types.get(0), types.get(1)));
    }

    static Expr row(List<Expr> fields) {
        List<Column> columns = IntStream.range(0, fields.size())
                .mapToObj(i -> Column.nullable("EXPR$" + i, fields.get(i).type()))
                .toList();
        return new Expr.Call(Operator.ROW, fields, SqlType.row(columns));
    }

    private static SqlType commonType(List<Expr> operands, String verb, SqlNode where) {
        SqlType type = Types.UNTYPED_NULL;
        for (Expr operand : operands) {
            SqlType common = Types.common(type, operand.type());
            if (common == null) {
                throw SqlException.at(
                        where,
                        "cannot " + verb + " " + type + " and " + operand.type()
                                + "; CAST one to the type of the other");
            }
            type = common;
        }
        return type;
    }
}
