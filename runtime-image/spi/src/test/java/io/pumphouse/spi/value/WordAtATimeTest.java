package io.pumphouse.spi.value;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pumphouse.model.type.SqlType;
import io.pumphouse.model.type.TypeKind;
import io.pumphouse.spi.BadValueException;
import io.pumphouse.spi.batch.ByteOutput;
import io.pumphouse.spi.batch.Words;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.Arrays;
import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** What reads eight bytes at a time agrees with the JDK, whatever follows the value and however near the array's end. */
class WordAtATimeTest {
    private static final int TRIES = 4_000;
    private static final String REFUSED = "refused";

    private final Random random = new Random(1);

    @Test
    void readsNumbers() {
        for (int i = 0; i < TRIES; i++) {
            String text = pick("", "", "-", "+")
                    + digits(20)
                    + pick("", "", ".", "." + digits(8), "." + digits(20))
                    + pick("", "", "", "", "", "00", "e1", "E-2", "e", ".", "-");
            byte[] bytes = followed(text);
            int scale = random.nextInt(19);
            assertThat(tried(() -> NumberText.parseInteger(bytes, 1, 1 + text.length(), SqlType.BIGINT)))
                    .as(text)
                    .isEqualTo(tried(() -> new BigDecimal(text).longValueExact()));
            assertThat(tried(() -> NumberText.parseDecimal(bytes, 1, 1 + text.length(), SqlType.decimal(18, scale))))
                    .as("%s at scale %s", text, scale)
                    .isEqualTo(tried(() -> {
                        BigDecimal rounded = new BigDecimal(text).setScale(scale, RoundingMode.HALF_UP);
                        return rounded.precision() > 18 ? REFUSED : rounded.unscaledValue();
                    }));
            assertThat(tried(() -> NumberText.parseDouble(bytes, 1, 1 + text.length())))
                    .as(text)
                    .isEqualTo(tried(() -> Double.parseDouble(text)));
        }
    }

    @Test
    void writesNumbers() {
        for (int i = 0; i < TRIES; i++) {
            long digits = i == 0 ? Long.MIN_VALUE : random.nextLong() >> random.nextInt(64);
            int scale = random.nextInt(20);
            ByteOutput out = new ByteOutput();
            NumberText.writeDecimal(digits, scale, out);
            assertThat(new String(out.toByteArray(), UTF_8))
                    .isEqualTo(BigDecimal.valueOf(digits, scale).toPlainString());
        }
    }

    @Test
    void aColumnOfTimestampsGivesWhatEachGivesAlone() {
        for (int precision : new int[] {0, 3, 6}) {
            SqlType type = SqlType.of(TypeKind.TIMESTAMP, precision);
            TimestampColumn column = new TimestampColumn(type, TimestampStyle.ISO);
            for (int i = 0; i < TRIES / 10; i++) {
                String text = pick("2026-01-31T23:59", "2026/01/31 23:59", "1969-12-31 23:58")
                        + pick(":00", ":59")
                        + pick("", ".9" + digits(8), ",5")
                        + pick("", "Z", " UTC", "+01", "-0330", " +05:45");
                byte[] bytes = followed(text);
                long micros = column.plain(bytes, 1, 1 + text.length());
                assertThat(micros)
                        .as(text)
                        .isEqualTo(TimeText.timestamp(SpelledTime.instant(bytes, 1, 1 + text.length()), type));
                ByteOutput out = new ByteOutput();
                column.write(micros, out);
                assertThat(Instant.parse(new String(out.toByteArray(), UTF_8)))
                        .isEqualTo(TimeText.instant(micros, type));
            }
        }
    }

    @Test
    void comparesAndChecksBytes() {
        byte[] kinds = {'a', 0, -128, -97, -65, -62, -32, -19, -16, -12};
        for (int i = 0; i < TRIES; i++) {
            byte[] left = new byte[random.nextInt(20)];
            for (int at = 0; at < left.length; at++) {
                left[at] = kinds[at < left.length - 4 ? 0 : random.nextInt(kinds.length)];
            }
            byte[] right = Arrays.copyOf(left, random.nextInt(20));
            int length = random.nextInt(left.length + 1);
            assertThat(Integer.signum(Words.compare(left, 0, length, right, 0, right.length)))
                    .isEqualTo(Integer.signum(Arrays.compareUnsigned(left, 0, length, right, 0, right.length)));
            assertThat(StringText.isUtf8(left, 0, length))
                    .isEqualTo(Arrays.equals(
                            new String(left, 0, length, UTF_8).getBytes(UTF_8), Arrays.copyOf(left, length)));
        }
    }

    private byte[] followed(String text) {
        return ("7" + text + digits(9)).getBytes(UTF_8);
    }

    private String digits(int most) {
        StringBuilder digits = new StringBuilder();
        for (int left = random.nextInt(most + 1); left > 0; left--) {
            digits.append(random.nextBoolean() ? pick("0", "9") : random.nextInt(10));
        }
        return digits.toString();
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    private static String tried(Supplier<Object> reading) {
        try {
            return reading.get().toString();
        } catch (BadValueException | ArithmeticException | NumberFormatException e) {
            return REFUSED;
        }
    }

    @Test
    void aCommaWithNoDigitsIsNoFraction() {
        byte[] text = "2026-01-31 10:00:00,".getBytes(UTF_8);
        assertThatThrownBy(() -> TimeText.parseTimestamp(text, 0, text.length, SqlType.TIMESTAMP))
                .hasMessageContaining("is not a timestamp");
        assertThatThrownBy(() -> TimeText.parseTime(text, 11, text.length, SqlType.TIME))
                .hasMessageContaining("is not a time of day");
    }
}
