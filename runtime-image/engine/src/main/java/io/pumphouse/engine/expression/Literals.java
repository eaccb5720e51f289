package io.pumphouse.engine.expression;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.pumphouse.model.plan.Expr;
import io.pumphouse.spi.batch.BytesVector;
import io.pumphouse.spi.batch.DoubleVector;
import io.pumphouse.spi.batch.LongVector;
import io.pumphouse.spi.batch.Vector;
import io.pumphouse.spi.batch.WideDecimalVector;
import java.math.BigInteger;
import java.util.HexFormat;

/** Reads the text of a plan's literals. */
final class Literals {
    private Literals() {}

    /** A vector whose one row is the literal. */
    static Vector vector(Expr.Literal literal) {
        Vector vector = Vector.of(literal.type());
        vector.reserve(1);
        String value = literal.value();
        if (value == null) {
            vector.setNull(0);
        } else if (vector instanceof LongVector longs) {
            longs.set(0, Long.parseLong(value));
        } else if (vector instanceof DoubleVector doubles) {
            doubles.set(0, Double.parseDouble(value));
        } else if (vector instanceof WideDecimalVector decimals) {
            decimals.set(0, new BigInteger(value));
        } else {
            byte[] bytes = literal.type().kind().isText()
                    ? value.getBytes(UTF_8)
                    : HexFormat.of().parseHex(value);
            ((BytesVector) vector).set(0, bytes, 0, bytes.length);
        }
        return vector;
    }

    static String text(Expr literal) {
        return requireNonNull(((Expr.Literal) literal).value());
    }
}
