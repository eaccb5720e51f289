package io.pumphouse.engine.expression;

import io.pumphouse.model.type.IntervalUnits;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.model.type.TypeKind;
import io.pumphouse.spi.BadValueException;
import io.pumphouse.spi.batch.ByteOutput;
import io.pumphouse.spi.batch.BytesVector;
import io.pumphouse.spi.batch.DoubleVector;
import io.pumphouse.spi.batch.LongVector;
import io.pumphouse.spi.batch.Vector;
import io.pumphouse.spi.value.Excerpt;
import io.pumphouse.spi.value.StringText;
import io.pumphouse.spi.value.ValueText;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** Turns a value that is not NULL into one of another type, or fails the row. */
public interface Conversion {
    void apply(Vector from, int row, Vector to, int toRow);

    /** If it cuts, a string that is too long is shortened, as by an explicit CAST. */
    static Conversion of(SqlType source, SqlType target, boolean cuts) {
        TypeKind from = source.kind();
        TypeKind to = target.kind();
        if (source.equals(target)) {
            return (in, row, out, toRow) -> out.copy(toRow, in, row);
        }
        if (from.isText() && to.isInterval()) {
            return toInterval(IntervalUnits.of(target).orElseThrow());
        }
        if (from.isText() || from.isBinary()) {
            return fromString(target, cuts);
        }
        if (to.isNested()) {
            return new NestedConversion(source, target, cuts);
        }
        if (to.isText()) {
            return toText();
        }
        if (to == TypeKind.DATE || to == TypeKind.TIME || to == TypeKind.TIMESTAMP) {
            TimeArithmetic before = new TimeArithmetic(source);
            TimeArithmetic after = new TimeArithmetic(target);
            return (in, row, out, toRow) ->
                    ((LongVector) out).set(toRow, after.convert(((LongVector) in).values[row], before));
        }
        if (from.isInterval() && !to.isInterval()) {
            return fromInterval(source, target);
        }
        return to.isFloating() ? toFloating(source, target) : toExact(source, target);
    }

    private static Conversion fromString(SqlType target, boolean cuts) {
        return (in, row, out, toRow) -> {
            BytesVector strings = (BytesVector) in;
            int start = strings.starts[row];
            int length = strings.lengths[row];
            if (target.kind().isBinary()) {
                int kept = cuts ? Math.min(length, target.precision()) : length;
                StringText.setBinary((BytesVector) out, toRow, strings.arrays[row], start, start + kept);
            } else if (cuts) {
                ValueText.cast(out, toRow, strings.arrays[row], start, start + length);
            } else {
                ValueText.parse(out, toRow, strings.arrays[row], start, start + length);
            }
        };
    }

    private static Conversion toInterval(IntervalUnits units) {
        return (in, row, out, toRow) -> {
            BytesVector text = (BytesVector) in;
            long interval = units.parse(text.text(row))
                    .orElseThrow(() -> new BadValueException(
                            Excerpt.of(text.arrays[row], text.starts[row], text.starts[row] + text.lengths[row])
                                    + " is not an interval of " + units));
            ((LongVector) out).set(toRow, interval);
        };
    }

    /** Counts the interval in its last unit. */
    private static Conversion fromInterval(SqlType source, SqlType target) {
        long unit = IntervalUnits.size(IntervalUnits.of(source).orElseThrow().last());
        if (target.kind().isFloating()) {
            FloatingArithmetic result = new FloatingArithmetic(target);
            return (in, row, out, toRow) ->
                    ((DoubleVector) out).set(toRow, result.divide((double) Digits.of(in, row), (double) unit));
        }
        ExactType result = new ExactType(target);
        return (in, row, out, toRow) -> {
            if (!result.store(Digits.over(Digits.shift(Digits.of(in, row), target.scale()), unit), out, toRow)) {
                result.store(
                        Digits.exactly(in, row).divide(BigDecimal.valueOf(unit), target.scale(), RoundingMode.HALF_UP),
                        out,
                        toRow);
            }
        };
    }

    /** Cutting the text of a number or a time would change its value, so even a CAST fails instead. */
    private static Conversion toText() {
        ByteOutput text = new ByteOutput();
        return (in, row, out, toRow) -> {
            text.resize(0);
            ValueText.writeSql(in, row, text);
            BytesVector strings = (BytesVector) out;
            strings.setCopy(toRow, text.array(), 0, text.size());
            int start = strings.starts[toRow];
            StringText.setText(strings, toRow, strings.arrays[toRow], start, start + text.size());
        };
    }

    private static Conversion toFloating(SqlType source, SqlType target) {
        FloatingArithmetic result = new FloatingArithmetic(target);
        boolean floating = source.kind().isFloating();
        return (in, row, out, toRow) -> {
            double value = floating ? ((DoubleVector) in).values[row] : nearestDouble(in, row);
            ((DoubleVector) out).set(toRow, result.fit(value, value, 0));
        };
    }

    private static double nearestDouble(Vector exact, int row) {
        long digits = Digits.of(exact, row);
        long one = Digits.powerOfTen(exact.type.scale());
        // A quotient is rounded once only if a double holds both operands exactly.
        return digits > -(1L << 53) && digits < 1L << 53 && one != Digits.TOO_MANY
                ? (double) digits / (double) one
                : Digits.exactly(exact, row).doubleValue();
    }

    private static Conversion toExact(SqlType source, SqlType target) {
        ExactType result = new ExactType(target);
        if (source.kind().isFloating()) {
            return floatingToExact(source, target, result);
        }
        int places = target.scale() - source.scale();
        return (in, row, out, toRow) -> {
            if (!result.store(Digits.shift(Digits.of(in, row), places), out, toRow)) {
                result.store(Digits.exactly(in, row), out, toRow);
            }
        };
    }

    /** Rounds the number as it prints, so 1.005 gives 1.01. A small DOUBLE that is far from a tie need not be printed. */
    private static Conversion floatingToExact(SqlType source, SqlType target, ExactType result) {
        ByteOutput text = new ByteOutput();
        double factor = Math.pow(10, target.scale());
        return (in, row, out, toRow) -> {
            double scaled = ((DoubleVector) in).values[row] * factor;
            if (source.kind() == TypeKind.DOUBLE
                    && Math.abs(scaled) < 1e12
                    && Math.abs(scaled - Math.rint(scaled)) < 0.49) {
                result.store(Math.round(scaled), out, toRow);
            } else {
                text.resize(0);
                ValueText.writeSql(in, row, text);
                ValueText.cast(out, toRow, text.array(), 0, text.size());
            }
        };
    }
}
