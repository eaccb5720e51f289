package io.pumphouse.planner.sql;

import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.plan.Operator;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.model.type.TypeKind;
import java.util.List;

/** Plans the functions of ARRAYs and MAPs. */
final class Lists {
    private Lists() {}

    static Expr find(TypeKind kind, Arguments arguments) {
        SqlType list = list(kind, arguments);
        Expr value = arguments.get(1);
        if (list.child(0).kind().isNested()) {
            throw SqlException.at(arguments.where(), "values of " + list.child(0) + " cannot be compared");
        }
        return new Expr.Call(
                Operator.FIND,
                List.of(arguments.get(0), Operators.key(value, list.child(0), arguments.position(1))),
                SqlType.INTEGER);
    }

    static Expr contains(TypeKind kind, Arguments arguments) {
        return Operators.test(Operator.GREATER, find(kind, arguments), Literals.integer(0));
    }

    /** @param side KEYS or VALUES */
    static Expr side(Operator side, Arguments arguments) {
        SqlType map = list(TypeKind.MAP, arguments);
        return new Expr.Call(side, arguments.values(), SqlType.array(map.child(side == Operator.KEYS ? 0 : 1)));
    }

    private static SqlType list(TypeKind kind, Arguments arguments) {
        SqlType type = arguments.get(0).type();
        if (type.kind() != kind) {
            throw SqlException.at(
                    arguments.position(0),
                    arguments.name() + " needs " + (kind == TypeKind.ARRAY ? "an " : "a ") + kind + ", not "
                            + Types.show(type));
        }
        return type;
    }
}
