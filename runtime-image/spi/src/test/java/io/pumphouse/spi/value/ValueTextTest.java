package io.pumphouse.spi.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pumphouse.model.type.SqlType;
import io.pumphouse.spi.BadValueException;
import io.pumphouse.spi.batch.Vector;
import java.math.BigDecimal;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;

class ValueTextTest {
    @Test
    void readsEverySpellingThatMeansOneThing() {
        reads(SqlType.INTEGER, "1000", "1e3", "1000.0", " +1000 ", "1,000.0");
        reads(SqlType.decimal(4, 2), "-1.24", "-1.235", "-124e-2");
        reads(SqlType.decimal(4, 2), "0.00", "1e-999999999", "0e999999999");
        reads(SqlType.BOOLEAN, "true", "TRUE", "y", "1");
        reads(SqlType.DATE, "2026-01-31", "31/01/2026", "1/31/2026", "31-Jan-2026", "January 31st, 2026", "20260131");
        reads(
                SqlType.TIMESTAMP,
                "2026-01-31T13:45:00Z",
                "2026-01-31 14:45:00+01:00",
                "2026-01-31T13:44:59.9999995Z",
                "Sat, 31 Jan 2026 13:45:00 GMT",
                "31/Jan/2026:06:45:00 -0700",
                "1/31/2026 1:45 PM",
                "20260131T134500Z");
    }

    @Test
    void refusesWhatWouldChangeOrIsAmbiguous() {
        refuses(SqlType.TINYINT, "128", "7.5", "1,234", "", "-", "1e999999999");
        refuses(SqlType.decimal(4, 2), "99.995", "1e999999999");
        refuses(SqlType.DOUBLE, "1e999", "1f", "0x1p3");
        refuses(SqlType.DATE, "03/04/2026", "2026-02-29", "2026-01-31 10:00");
        refuses(SqlType.TIMESTAMP, "1769867100", "2026-01-31 13:45:00 CST");
        refuses(SqlType.varchar(2), "abc");
    }

    @Property(tries = 300, seed = "1")
    void agreesWithTheJdk(
            @ForAll @LongRange(min = -60_000_000_000_000_000L, max = 250_000_000_000_000_000L) long number) {
        String instant = TimeText.instant(number, SqlType.TIMESTAMP).toString();
        reads(SqlType.TIMESTAMP, instant, instant);
        String decimal = BigDecimal.valueOf(number, 5).toPlainString();
        reads(SqlType.decimal(18, 5), decimal, decimal);
        assertThat(NumberText.parseDouble(decimal.getBytes(UTF_8), 0, decimal.length()))
                .isEqualTo(Double.parseDouble(decimal));
    }

    private static void reads(SqlType type, String expected, String... spellings) {
        for (String spelling : spellings) {
            assertThat(read(type, spelling)).as(spelling).isEqualTo(expected);
        }
    }

    private static void refuses(SqlType type, String... spellings) {
        for (String spelling : spellings) {
            assertThatThrownBy(() -> read(type, spelling), spelling).isInstanceOf(BadValueException.class);
        }
    }

    private static String read(SqlType type, String text) {
        Vector vector = Vector.of(type);
        vector.reserve(1);
        ValueText.parse(vector, 0, text);
        return ValueText.display(vector, 0);
    }
}
