package io.pumphouse.engine.function;

import static io.pumphouse.model.type.TypeKind.VARBINARY;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.pumphouse.spi.BadValueException;
import io.pumphouse.spi.SqlFunction;
import io.pumphouse.spi.value.StringText;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.function.Function;
import java.util.zip.CRC32;

/** Functions of bytes. Text that is given for bytes stands for its UTF-8. */
public final class BinaryFunctions {
    private static final HexFormat HEX = HexFormat.of();

    private BinaryFunctions() {}

    @SqlFunction(
            names = "MD5",
            description = "The hash, in hex.",
            example = "MD5('abc') => 900150983cd24fb0d6963f7d28e17f72")
    public static String md5(@As(VARBINARY) Text bytes) {
        return hash("MD5", bytes);
    }

    @SqlFunction(
            names = "SHA1",
            description = "The hash, in hex.",
            example = "LEFT(SHA1('abc'), 16) => a9993e364706816a")
    public static String sha1(@As(VARBINARY) Text bytes) {
        return hash("SHA-1", bytes);
    }

    @SqlFunction(
            names = "SHA256",
            description = "The hash, in hex.",
            example = "LEFT(SHA256('abc'), 16) => ba7816bf8f01cfea")
    public static String sha256(@As(VARBINARY) Text bytes) {
        return hash("SHA-256", bytes);
    }

    @SqlFunction(
            names = "SHA512",
            description = "The hash, in hex.",
            example = "LEFT(SHA512('abc'), 16) => ddaf35a193617aba")
    public static String sha512(@As(VARBINARY) Text bytes) {
        return hash("SHA-512", bytes);
    }

    private static String hash(String algorithm, Text bytes) {
        MessageDigest digest = digest(algorithm);
        digest.update(bytes.bytes, bytes.start, bytes.length());
        return HEX.formatHex(digest.digest());
    }

    static MessageDigest digest(String algorithm) {
        try {
            return MessageDigest.getInstance(algorithm);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    @SqlFunction(
            names = "CRC32",
            description = "The checksum, which suits sharding with MOD.",
            example = "CRC32('123456789') => 3421780262")
    public static long crc32(@As(VARBINARY) Text bytes) {
        CRC32 checksum = new CRC32();
        checksum.update(bytes.bytes, bytes.start, bytes.length());
        return checksum.getValue();
    }

    @SqlFunction(names = "TO_HEX", description = "Two hex digits for each byte.", example = "TO_HEX('hi?') => 68693f")
    public static String toHex(@As(VARBINARY) Text bytes) {
        return HEX.formatHex(bytes.bytes, bytes.start, bytes.end);
    }

    @SqlFunction(
            names = "FROM_HEX",
            description = "The bytes of hex digits.",
            example = "FROM_HEX('3f00') = X'3F00' => TRUE")
    public static byte[] fromHex(Text digits) {
        return decoded(digits, HEX::parseHex, "pairs of hex digits");
    }

    @SqlFunction(names = "TO_BASE64", description = "The bytes in Base64.", example = "TO_BASE64('hello') => aGVsbG8=")
    public static String toBase64(byte[] bytes) {
        return Base64.getEncoder().encodeToString(bytes);
    }

    @SqlFunction(
            names = "FROM_BASE64",
            description = "The bytes of Base64, in either alphabet.",
            example = "VARBINARY_TO_VARCHAR(FROM_BASE64('aGVsbG8')) => hello")
    public static byte[] fromBase64(Text text) {
        return decoded(
                text,
                base64 -> Base64.getDecoder().decode(base64.replace('-', '+').replace('_', '/')),
                "Base64");
    }

    @SqlFunction(
            names = "URL_ENCODE",
            description = "The text as a value in a query string.",
            example = "URL_ENCODE('a b&é') => a+b%26%C3%A9")
    public static String urlEncode(String text) {
        return URLEncoder.encode(text, UTF_8);
    }

    @SqlFunction(
            names = "URL_DECODE",
            description = "The text of a value in a query string.",
            example = "URL_DECODE('a+b%26%C3%A9') => a b&é")
    public static String urlDecode(Text text) {
        return decoded(text, encoded -> URLDecoder.decode(encoded, UTF_8), "URL-encoded");
    }

    private static <T> T decoded(Text text, Function<String, T> decoder, String expected) {
        try {
            return decoder.apply(text.toString());
        } catch (IllegalArgumentException e) {
            throw new BadValueException(text.excerpt() + " is not " + expected);
        }
    }

    @SqlFunction(
            names = "VARCHAR_TO_VARBINARY",
            description = "The UTF-8 of text.",
            example = "VARCHAR_TO_VARBINARY('é') = X'C3A9' => TRUE")
    @As(VARBINARY)
    public static void toBytes(Text result, Text text) {
        result.view(text.bytes, text.start, text.end);
    }

    @SqlFunction(
            names = "VARBINARY_TO_VARCHAR",
            description = "The text of UTF-8.",
            example = "VARBINARY_TO_VARCHAR(X'C3A9') => é")
    public static void toText(Text result, @As(VARBINARY) Text bytes) {
        if (!StringText.isUtf8(bytes.bytes, bytes.start, bytes.end)) {
            throw new BadValueException("the bytes are not valid UTF-8");
        }
        toBytes(result, bytes);
    }

    @SqlFunction(names = "OCTET_LENGTH", description = "The number of bytes.", example = "OCTET_LENGTH('é') => 2")
    public static int length(@As(VARBINARY) Text bytes) {
        return bytes.length();
    }

    @SqlFunction(
            names = "SUBSTR",
            description = "The bytes from a place on, counted from 1.",
            example = "TO_HEX(SUBSTR(X'0A0B0C', 2)) => 0b0c")
    @As(VARBINARY)
    public static void substring(Text result, @As(VARBINARY) Text bytes, long start) {
        result.view(bytes.bytes, bytes.start + (int) Math.min(Math.max(start, 1) - 1, bytes.length()), bytes.end);
    }

    @SqlFunction(
            names = "SUBSTR",
            description = "So many bytes from a place on.",
            example = "TO_HEX(SUBSTR(X'0A0B0C', 2, 1)) => 0b")
    @As(VARBINARY)
    public static void substring(Text result, @As(VARBINARY) Text bytes, long start, long length) {
        substring(result, bytes, start);
        result.end = result.start + (int) Math.min(TextFunctions.lengthInside(start, length), result.length());
    }
}
