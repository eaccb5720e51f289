package io.pumphouse.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.model.plan.StepPlan;
import io.pumphouse.model.type.SqlType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Exact arithmetic and casts against BigDecimal, for random types and for values of every length. */
class ArithmeticTest {
    private static final int ROWS = 60;

    @Property(tries = 150, seed = "1")
    void operatorsAgreeWithBigDecimal(@ForAll long seed) {
        Random random = new Random(seed);
        SqlType left = decimal(random);
        SqlType right = decimal(random);
        String symbol = List.of("+", "-", "*", "/", "%").get(random.nextInt(5));
        Session session =
                new Session().stream("s", "a " + left + ", b " + right).stream("t", "r VARCHAR, below BOOLEAN");
        session.pump("INSERT INTO t SELECT STREAM CAST(a " + symbol + " b AS VARCHAR), a < b FROM s");
        SqlType type = ((StepPlan.Calc) session.plan)
                .projections()
                .get(0)
                .children()
                .get(0)
                .type();
        BinaryOperator<BigDecimal> model = switch (symbol) {
            case "+" -> BigDecimal::add;
            case "-" -> BigDecimal::subtract;
            case "*" -> BigDecimal::multiply;
            case "/" -> (a, b) -> a.divide(b, type.scale(), RoundingMode.HALF_UP);
            default -> BigDecimal::remainder;
        };
        List<String> expected = new ArrayList<>();
        for (int i = 0; i < ROWS; i++) {
            BigDecimal a = value(left, random);
            BigDecimal b = value(right, random);
            session.send(List.of(a.toPlainString() + "|" + b.toPlainString()));
            if (b.signum() != 0 || !"/%".contains(symbol)) {
                fitted(model.apply(a, b), type)
                        .ifPresent(result -> expected.add(result + (a.compareTo(b) < 0 ? " | TRUE" : " | FALSE")));
            }
        }
        assertThat(session.output).isEqualTo(expected);
        assertThat(session.badRows).hasSize(ROWS - expected.size());
    }

    @Property(tries = 150, seed = "2")
    void castsRoundHalfUpOrFail(@ForAll long seed) {
        Random random = new Random(seed);
        boolean viaDouble = random.nextBoolean();
        // Up to 15 digits survive a DOUBLE.
        SqlType source = viaDouble ? SqlType.decimal(15, random.nextInt(16)) : decimal(random);
        SqlType target = decimal(random);
        Session session = new Session().stream("s", "a " + source).stream("t", "r " + target);
        session.pump("INSERT INTO t SELECT STREAM " + (viaDouble ? "CAST(a AS DOUBLE)" : "a") + " FROM s");
        List<BigDecimal> values =
                Stream.generate(() -> value(source, random)).limit(ROWS).toList();
        session.send(values.stream().map(BigDecimal::toPlainString).toList());
        assertThat(session.output)
                .isEqualTo(values.stream()
                        .flatMap(value -> fitted(value, target).stream())
                        .toList());
        assertThat(session.badRows).hasSize(ROWS - session.output.size());
    }

    private static Optional<String> fitted(BigDecimal value, SqlType type) {
        return Optional.of(value.setScale(type.scale(), RoundingMode.HALF_UP))
                .filter(rounded -> rounded.precision() <= type.precision())
                .map(BigDecimal::toPlainString);
    }

    private static SqlType decimal(Random random) {
        int precision = 1 + random.nextInt(38);
        return SqlType.decimal(precision, random.nextInt(precision + 1));
    }

    static BigDecimal value(SqlType type, Random random) {
        BigInteger limit = BigInteger.TEN.pow(type.precision());
        BigInteger digits = random.nextInt(5) == 0
                ? BigInteger.ONE.shiftLeft(63).add(BigInteger.valueOf(random.nextInt(3) - 1L))
                : new BigInteger(random.nextInt(limit.bitLength() + 1), random);
        return new BigDecimal(
                random.nextBoolean() ? digits.mod(limit) : digits.mod(limit).negate(), type.scale());
    }
}
