package io.pumphouse.engine.expression;

import io.pumphouse.engine.function.Fields;
import io.pumphouse.engine.function.FunctionContext;
import io.pumphouse.engine.function.FunctionLibrary;
import io.pumphouse.engine.function.PlainType;
import io.pumphouse.engine.function.Prepared;
import io.pumphouse.engine.function.Regex;
import io.pumphouse.engine.function.Text;
import io.pumphouse.engine.function.Texts;
import io.pumphouse.model.function.Notation;
import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.model.type.TypeKind;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** The code that calls a function: it turns each argument into what the method takes, and stores what it gives. */
final class FunctionCode {
    private final ExprCode code;
    private final FunctionContext context;

    FunctionCode(ExprCode code, FunctionContext context) {
        this.code = code;
        this.context = context;
    }

    Value call(Expr.FunctionCall call) {
        List<Value> values = code.operands(call);
        return call.jar() == null ? builtIn(call, values) : fromJar(call, values);
    }

    private Value fromJar(Expr.FunctionCall call, List<Value> values) {
        String function = code.source.constant(context.jarFunctions().apply(call));
        String arguments = values.stream()
                .map(value -> plain(value.type()) + ".read(" + value.place() + ")")
                .collect(Collectors.joining(", ", "new Object[] {", "}"));
        return boxed(call.type(), values, function + ".call(" + arguments + ")");
    }

    private Value builtIn(Expr.FunctionCall call, List<Value> values) {
        Method method = FunctionLibrary.method(call);
        Class<?> returned = method.getReturnType();
        Class<?>[] parameters = method.getParameterTypes();
        List<String> arguments = new ArrayList<>();
        if (parameters.length > values.size()) {
            arguments.add(code.source.constant(leading(parameters[0])));
        }
        for (int i = 0; i < values.size(); i++) {
            arguments.add(
                    argument(parameters[arguments.size()], call.arguments().get(i), values.get(i)));
        }
        String invocation = method.getDeclaringClass().getName() + "." + method.getName() + "("
                + String.join(", ", arguments) + ")";
        if (returned == void.class && call.type().kind() == TypeKind.ARRAY) {
            return code.strict(
                    call.type(), values, out -> arguments.get(0) + ".begin(" + out + "); " + invocation + ";");
        }
        if (returned == void.class) {
            return code.strict(
                    call.type(),
                    values,
                    out -> invocation + "; if (" + arguments.get(0) + ".store(" + out + ")) return true;");
        }
        if (call.type().kind() == TypeKind.ROW) {
            return code.strict(
                    call.type(),
                    values,
                    out -> arguments.get(0) + ".begin(" + out + "); if (!" + invocation + ") return true;");
        }
        return returned.isPrimitive()
                ? code.primitive(
                        call.type(), values, returned == boolean.class ? invocation + " ? 1L : 0L" : invocation)
                : boxed(call.type(), values, invocation);
    }

    /** A first parameter that is no argument: where the result goes, or what the host knows. */
    private Object leading(Class<?> type) {
        if (type == FunctionContext.class) {
            return context;
        }
        if (type == Texts.class) {
            return new Texts();
        }
        return type == Text.class ? new Text() : new Fields();
    }

    private String argument(Class<?> type, Expr argument, Value value) {
        Optional<Notation> notation = Notation.parsedTo(type);
        if (notation.isPresent() || type == Regex.class) {
            Prepared prepared = type == Regex.class ? Prepared.regex() : Prepared.as(notation.orElseThrow());
            return argument instanceof Expr.Literal literal && literal.value() != null
                    ? code.source.constant(type, prepared.parse(literal.value()))
                    : cast(type, code.source.constant(prepared) + ".of(" + value.place() + ")");
        }
        if (type == Text.class || type == Texts.class) {
            return code.source.constant(type == Text.class ? new Text() : new Texts()) + ".load(" + value.place() + ")";
        }
        if (type == boolean.class) {
            return value.primitive() + " != 0L";
        }
        return cast(
                type, type.isPrimitive() ? value.primitive() : plain(value.type()) + ".read(" + value.place() + ")");
    }

    private Value boxed(SqlType type, List<Value> values, String invocation) {
        return code.strict(
                type, values, out -> "if (" + plain(type) + ".store(" + invocation + ", " + out + ")) return true;");
    }

    private static String cast(Class<?> type, String value) {
        return "(" + type.getCanonicalName() + ") " + value;
    }

    private static String plain(SqlType type) {
        return PlainType.class.getName() + "." + PlainType.of(type).name();
    }
}
