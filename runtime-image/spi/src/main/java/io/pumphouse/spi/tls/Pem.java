package io.pumphouse.spi.tls;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.cert.Certificate;
import java.security.cert.CertificateEncodingException;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Keys and certificates to and from PEM text. */
public final class Pem {
    private static final Pattern BLOCK = Pattern.compile("-----BEGIN ([A-Z ]+)-----([^-]*)-----END ");
    private static final int SEQUENCE = 0x30;
    private static final int OCTET_STRING = 0x04;
    private static final byte[] VERSION_0 = {0x02, 0x01, 0x00};

    private Pem() {}

    public static String of(List<Certificate> certificates) {
        StringBuilder pem = new StringBuilder();
        try {
            for (Certificate certificate : certificates) {
                pem.append(block("CERTIFICATE", certificate.getEncoded()));
            }
        } catch (CertificateEncodingException e) {
            throw new IllegalArgumentException(e);
        }
        return pem.toString();
    }

    /** As PKCS #8, the one form that every library reads. */
    public static String of(PrivateKey key) {
        return block("PRIVATE KEY", key.getEncoded());
    }

    static List<Certificate> certificates(String pem) throws GeneralSecurityException {
        List<Certificate> certificates = new ArrayList<>();
        for (Matcher block = BLOCK.matcher(pem); block.find(); ) {
            if (block.group(1).equals("CERTIFICATE")) {
                certificates.add(CertificateFactory.getInstance("X.509")
                        .generateCertificate(new ByteArrayInputStream(decode(block))));
            }
        }
        if (certificates.isEmpty()) {
            throw new GeneralSecurityException("no certificate");
        }
        return certificates;
    }

    static PrivateKey privateKey(String pem, PublicKey partner) throws GeneralSecurityException {
        for (Matcher block = BLOCK.matcher(pem); block.find(); ) {
            if (block.group(1).endsWith("PRIVATE KEY")) {
                byte[] pkcs8 = block.group(1).equals("PRIVATE KEY") ? decode(block) : wrap(decode(block), partner);
                return KeyFactory.getInstance(partner.getAlgorithm()).generatePrivate(new PKCS8EncodedKeySpec(pkcs8));
            }
        }
        throw new GeneralSecurityException("no private key");
    }

    /** The JDK reads only PKCS #8: a bare key, as cert-manager issues, with the algorithm that opens its public key. */
    private static byte[] wrap(byte[] bareKey, PublicKey partner) {
        byte[] publicKey = partner.getEncoded();
        int algorithm = 2 + (publicKey[1] < 0 ? publicKey[1] & 0x7f : 0);
        ByteArrayOutputStream fields = new ByteArrayOutputStream();
        fields.writeBytes(VERSION_0);
        fields.write(publicKey, algorithm, 2 + publicKey[algorithm + 1]);
        fields.writeBytes(element(OCTET_STRING, bareKey));
        return element(SEQUENCE, fields.toByteArray());
    }

    private static byte[] element(int tag, byte[] content) {
        ByteArrayOutputStream der = new ByteArrayOutputStream();
        der.write(tag);
        if (content.length > 0xff) {
            der.write(0x82);
            der.write(content.length >> 8);
        } else if (content.length > 0x7f) {
            der.write(0x81);
        }
        der.write(content.length & 0xff);
        der.writeBytes(content);
        return der.toByteArray();
    }

    private static byte[] decode(Matcher block) {
        return Base64.getMimeDecoder().decode(block.group(2));
    }

    private static String block(String label, byte[] der) {
        String body = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(der);
        return "-----BEGIN " + label + "-----\n" + body + "\n-----END " + label + "-----\n";
    }
}
