package io.pumphouse.testkit;

import io.pumphouse.spi.tls.Pem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A new self-signed certificate for one IP address, as PEM text. It serves as its own authority, server and client. */
public record TestCertificate(String certificate, String key) {
    private static final String PASSWORD = "throwaway";

    /** Leaves its working files in the directory. */
    public static TestCertificate create(Path directory, String address) throws IOException {
        Path work = Files.createTempDirectory(directory, "certificate");
        Path file = work.resolve("store.p12");
        String arguments = "-J-XX:TieredStopAtLevel=1 -genkeypair -alias test -keyalg EC -dname CN=test -ext SAN=ip:"
                + address + " -storepass " + PASSWORD + " -keystore";
        JdkTool.run(
                "keytool",
                Stream.concat(Pattern.compile(" ").splitAsStream(arguments), Stream.of(file.toString()))
                        .toList(),
                work.resolve("keytool.log"));
        try {
            KeyStore store = KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
            return new TestCertificate(Pem.of(List.of(store.getCertificate("test"))), Pem.of((PrivateKey)
                    store.getKey("test", PASSWORD.toCharArray())));
        } catch (GeneralSecurityException e) {
            throw new IOException(e);
        }
    }
}
