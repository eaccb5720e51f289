package io.pumphouse.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class DigestTest {
    private static Digest of(Encoding encoding, String... lines) throws IOException {
        Digest digest = Digest.EMPTY;
        for (String line : lines) {
            digest = digest.plus(encoding.read(line));
        }
        return digest;
    }

    @Test
    void ignoresOrderAndSpelling() throws IOException {
        assertThat(of(Encoding.CSV, "\"2026-01-01 00:01:00\",a,1E+2", "2026-01-01 00:02:00.5,b,2.5"))
                .isEqualTo(of(
                        Encoding.JSON,
                        "{\"t\":\"2026-01-01T00:02:00.500Z\",\"k\":\"b\",\"n\":2.50}",
                        "{\"t\":\"2026-01-01T00:01:00Z\",\"k\":\"a\",\"n\":100.00}"));
    }

    @Test
    void seesValuesInTheWrongRows() throws IOException {
        assertThat(of(Encoding.CSV, "a,1", "b,2")).isNotEqualTo(of(Encoding.CSV, "a,2", "b,1"));
    }
}
