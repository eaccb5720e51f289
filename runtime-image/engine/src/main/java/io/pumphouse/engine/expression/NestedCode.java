package io.pumphouse.engine.expression;

import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.model.type.TypeKind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The code that builds ARRAYs, MAPs and ROWs, and that reads their parts in place. */
final class NestedCode {
    private final ExprCode code;

    NestedCode(ExprCode code) {
        this.code = code;
    }

    Value field(Expr.Call call) {
        Value row = code.of(call.operands().get(0));
        int index = Integer.parseInt(Literals.text(call.operands().get(1)));
        return part(call.type(), List.of(row), row.vector() + ".fields[" + index + "]", row.row());
    }

    Value item(SqlType type, List<Value> operands) {
        Value list = operands.get(0);
        Value key = operands.get(1);
        boolean isArray = list.type().kind() == TypeKind.ARRAY;
        String find = isArray
                ? ".findElement(" + list.place() + ", " + key.primitive() + ")"
                : ".findKey(" + ExprCode.places(operands) + ", "
                        + ExprCode.ordering(List.of(list.type().child(0), key.type())) + ")";
        return part(type, operands, list.vector() + ".children[" + (isArray ? 0 : 1) + "]", ExprCode.OPERATIONS + find);
    }

    /** @param place gives a row of {@code children}, or -1 for none */
    private Value part(SqlType type, List<Value> operands, String children, String place) {
        String vector = code.source.field(Value.vectorClass(type));
        String row = code.source.field("int");
        List<String> body = new ArrayList<>();
        operands.forEach(operand -> body.add("if (" + operand.isNull() + ") return true;"));
        body.add(vector + " = (" + Value.vectorClass(type) + ") " + children + ";");
        body.add(row + " = " + place + ";");
        return new Value(
                type, code.source.method(body, row + " < 0 || " + vector + ".nulls[" + row + "]"), vector, row);
    }

    Value cardinality(SqlType type, Value list) {
        return code.primitive(type, List.of(list), "(long) " + list.vector() + ".lengths[" + list.row() + "]");
    }

    Value find(SqlType type, List<Value> operands) {
        String ordering = ExprCode.ordering(
                List.of(operands.get(0).type().child(0), operands.get(1).type()));
        return code.primitive(
                type, operands, ExprCode.OPERATIONS + ".find(" + ExprCode.places(operands) + ", " + ordering + ")");
    }

    Value list(SqlType type, List<Value> operands) {
        String out = code.source.scratch(type);
        String entry = code.source.field("int");
        List<String> parts = type.children().stream().map(code.source::constant).toList();
        List<String> body = new ArrayList<>(List.of(out + ".begin(0);"));
        for (int i = 0; i < operands.size(); i++) {
            int child = i % parts.size();
            if (child == 0) {
                body.add(entry + " = " + out + ".addEntry(0);");
            }
            body.add(store(operands.get(i), parts.get(child), out + ".children[" + child + "]", entry));
        }
        return new Value(type, code.source.method(body, "false"), out, "0");
    }

    Value row(SqlType type, List<Value> operands) {
        String out = code.source.scratch(type);
        List<String> body = IntStream.range(0, operands.size())
                .mapToObj(i -> store(
                        operands.get(i), code.source.constant(type.children().get(i)), out + ".fields[" + i + "]", "0"))
                .toList();
        return new Value(type, code.source.method(body, "false"), out, "0");
    }

    /**
     * A statement that computes a value and stores it, or its NULL.
     *
     * @param column the field that holds the target's {@link Column}
     */
    static String store(Value value, String column, String vector, String row) {
        String typed = "((" + Value.vectorClass(value.type()) + ") " + vector + ")";
        return "if (%s) %s.setNull(%s, %s, %s); else %s"
                .formatted(value.isNull(), ExprCode.OPERATIONS, column, vector, row, value.copyTo(typed, row));
    }
}
