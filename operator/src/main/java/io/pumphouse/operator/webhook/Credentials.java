package io.pumphouse.operator.webhook;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringWriter;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.SecureRandom;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.HexFormat;
import javax.security.auth.x500.X500Principal;
import org.bouncycastle.asn1.x509.ExtendedKeyUsage;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.asn1.x509.KeyPurposeId;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.bouncycastle.util.io.pem.PemObject;
import org.bouncycastle.util.io.pem.PemWriter;
import org.jspecify.annotations.Nullable;

/**
 * How the webhook and the API server know each other. All but the token are PEM.
 *
 * @param certificate signed by its own key
 * @param trusted it and the one before it, which another replica may still serve
 * @param token the API server shows no certificate, so it proves itself by knowing this part of the path
 */
record Credentials(String certificate, String key, String trusted, String token) {
    static final Duration LIFE = Duration.ofDays(365);
    static final Duration RENEWED_WITH = Duration.ofDays(90);

    private static final Duration CLOCKS_MAY_DIFFER = Duration.ofHours(1);
    private static final SecureRandom RANDOM = new SecureRandom();

    static Credentials issue(String host, Instant now, @Nullable Credentials previous) {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
            generator.initialize(256);
            KeyPair pair = generator.generateKeyPair();
            BigInteger serial = new BigInteger(120, RANDOM);
            // With one name for both, a client may take the old certificate for the issuer of the new.
            X500Principal name = new X500Principal("CN=pumphouse-webhook-" + serial.toString(16));
            byte[] signed = new JcaX509v3CertificateBuilder(
                            name,
                            serial,
                            Date.from(now.minus(CLOCKS_MAY_DIFFER)),
                            Date.from(now.plus(LIFE)),
                            name,
                            pair.getPublic())
                    .addExtension(
                            Extension.subjectAlternativeName,
                            false,
                            new GeneralNames(new GeneralName(GeneralName.dNSName, host)))
                    .addExtension(
                            Extension.extendedKeyUsage, false, new ExtendedKeyUsage(KeyPurposeId.id_kp_serverAuth))
                    .build(new JcaContentSignerBuilder("SHA256withECDSA").build(pair.getPrivate()))
                    .getEncoded();
            String certificate = pem("CERTIFICATE", signed);
            String key = pem("PRIVATE KEY", pair.getPrivate().getEncoded());
            return previous == null
                    ? new Credentials(certificate, key, certificate, newToken())
                    : new Credentials(certificate, key, certificate + previous.certificate, previous.token);
        } catch (GeneralSecurityException | OperatorCreationException | IOException e) {
            throw new IllegalStateException("cannot make the webhook's certificate", e);
        }
    }

    private static String newToken() {
        byte[] token = new byte[24];
        RANDOM.nextBytes(token);
        return HexFormat.of().formatHex(token);
    }

    private static String pem(String type, byte[] content) throws IOException {
        StringWriter text = new StringWriter();
        try (PemWriter writer = new PemWriter(text)) {
            writer.writeObject(new PemObject(type, content));
        }
        return text.toString();
    }

    String path() {
        return "/validate/" + token;
    }

    /** False if it is damaged, is for another host, as after a restore into another namespace, or is due for renewal. */
    boolean serves(String host, Instant now) {
        try {
            X509Certificate parsed = (X509Certificate) CertificateFactory.getInstance("X.509")
                    .generateCertificate(new ByteArrayInputStream(certificate.getBytes(US_ASCII)));
            parsed.checkValidity(Date.from(now));
            parsed.checkValidity(Date.from(now.plus(RENEWED_WITH)));
            return trusted.contains(certificate)
                    && parsed.getSubjectAlternativeNames() != null
                    && parsed.getSubjectAlternativeNames().stream().anyMatch(name -> name.contains(host));
        } catch (CertificateException e) {
            return false;
        }
    }

    @Override
    public String toString() {
        return "the webhook's credentials";
    }
}
