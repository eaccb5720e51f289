package io.pumphouse.model.plan;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import io.pumphouse.model.catalog.FunctionJar;
import io.pumphouse.model.type.SqlType;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A typed expression over one row. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "is")
@JsonSubTypes({
    @JsonSubTypes.Type(value = Expr.ColumnRef.class, name = "column"),
    @JsonSubTypes.Type(value = Expr.Rowtime.class, name = "rowtime"),
    @JsonSubTypes.Type(value = Expr.Literal.class, name = "literal"),
    @JsonSubTypes.Type(value = Expr.Call.class, name = "call"),
    @JsonSubTypes.Type(value = Expr.FunctionCall.class, name = "function")
})
public sealed interface Expr {
    SqlType type();

    default List<Expr> children() {
        return List.of();
    }

    /** Sets the places of the input's columns that it reads. */
    default void markColumns(BitSet used) {
        if (this instanceof ColumnRef column) {
            used.set(column.index());
        }
        children().forEach(child -> child.markColumns(used));
    }

    record ColumnRef(int index, SqlType type) implements Expr {}

    /** The input row's ROWTIME. */
    record Rowtime() implements Expr {
        @Override
        public SqlType type() {
            return SqlType.TIMESTAMP;
        }
    }

    /**
     * A constant. NULL has any type; other literals are scalar.
     *
     * @param value the string itself, hex for binary, {@link Double#toString} for REAL and DOUBLE, and for the rest the
     *     whole number that {@link TypeKind} describes
     * @param secretVariable the variable that gave the value, if it is secret; it is shown in the value's place
     */
    record Literal(
            @Nullable String value, SqlType type, @Nullable String secretVariable) implements Expr {
        public Literal(@Nullable String value, SqlType type) {
            this(value, type, null);
        }
    }

    record Call(Operator operator, List<Expr> operands, SqlType type) implements Expr {
        @Override
        public List<Expr> children() {
            return operands;
        }
    }

    /**
     * A function of the catalog; the arguments have the kinds of one signature's parameters.
     *
     * @param jar null for a built-in function
     */
    record FunctionCall(
            String name,
            List<Expr> arguments,
            SqlType type,
            @Nullable FunctionJar jar) implements Expr {
        public FunctionCall withArguments(List<Expr> others) {
            return new FunctionCall(name, others, type, jar);
        }

        @Override
        public List<Expr> children() {
            return arguments;
        }
    }
}
