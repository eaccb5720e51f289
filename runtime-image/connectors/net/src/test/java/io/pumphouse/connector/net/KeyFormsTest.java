package io.pumphouse.connector.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pumphouse.model.option.Options;
import io.pumphouse.spi.tls.Tls;
import io.pumphouse.testkit.TestCertificate;
import java.io.IOException;
import java.nio.file.Path;
import java.security.PrivateKey;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeyFormsTest {
    /** The version and the algorithm of a P-256 or P-384 key, and the header of the bare key that follows them. */
    private static final Pattern PKCS8_WRAPPER = Pattern.compile(
            "30(?:81)?..02010030(?:13|10)06072a8648ce3d0201(?:06082a8648ce3d030107|06052b81040022)04(?:81)?..");

    @Test
    void aBareKeyIsReadAsItsPkcs8FormIs(@TempDir Path directory) throws IOException {
        TestCertificate pem = TestCertificate.create(directory, "127.0.0.1");
        PrivateKey key = key(pem, pem.key());
        byte[] bare = HexFormat.of()
                .parseHex(PKCS8_WRAPPER
                        .matcher(HexFormat.of().formatHex(key.getEncoded()))
                        .replaceFirst(""));
        assertThat(bare.length).isLessThan(key.getEncoded().length);
        String sec1 = "-----BEGIN EC PRIVATE KEY-----\n" + Base64.getEncoder().encodeToString(bare)
                + "\n-----END EC PRIVATE KEY-----";
        assertThat(key(pem, sec1)).isEqualTo(key);
        assertThatThrownBy(() -> key(pem, pem.certificate())).hasMessageStartingWith("TLS_KEY must hold");
    }

    private static PrivateKey key(TestCertificate pem, String text) {
        return Tls.of(Options.of(Map.of("TLS_CERT", pem.certificate(), "TLS_KEY", text)))
                .orElseThrow()
                .key();
    }
}
