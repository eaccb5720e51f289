package io.pumphouse.formats.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pumphouse.spi.Parser;
import io.pumphouse.spi.batch.RowBuffer;
import io.pumphouse.spi.value.StringText;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CodingErrorAction;
import java.util.Arrays;

/** Feeds text in another encoding to a parser of UTF-8, and tells how many of the original bytes it took. */
final class Transcoder {
    /** Bytes that are not in the encoding become a lone surrogate, and then a byte that UTF-8 never has. */
    private static final String UNDECODABLE = "\uDC00";

    static final byte NEVER_IN_UTF8 = (byte) 0xFF;

    private final CharsetDecoder decoder;
    private final CharsetEncoder encoder = UTF_8.newEncoder();

    /** The text that the parser has not taken, kept so that a long record is decoded once. Rows refer to it. */
    private byte[] text = new byte[0];

    private int textStart;
    private int textEnd;
    private int originalLength;

    Transcoder(Charset charset) {
        decoder = charset.newDecoder()
                .onMalformedInput(CodingErrorAction.REPLACE)
                .onUnmappableCharacter(CodingErrorAction.REPLACE)
                .replaceWith(UNDECODABLE);
    }

    void parseMessage(Parser parser, byte[] bytes, int from, int to, RowBuffer rows) {
        append(bytes, from, to, true);
        parser.parseMessage(text, textStart, textEnd, rows);
        textStart = textEnd;
    }

    void parseAgain(Parser parser, byte[] record, String context, RowBuffer rows) {
        append(record, 0, record.length, true);
        parser.parseAgain(Arrays.copyOfRange(text, textStart, textEnd), context, rows);
        textStart = textEnd;
    }

    int parseStream(Parser parser, byte[] bytes, int from, int to, boolean last, RowBuffer rows) {
        originalLength += append(bytes, from + originalLength, to, last);
        int taken = parser.parseStream(text, textStart, textEnd, last, rows);
        int originalTaken = taken == textEnd ? originalLength : originalLengthOf(taken, bytes, from, to);
        textStart = taken;
        originalLength -= originalTaken;
        return from + originalTaken;
    }

    /** Returns how many bytes made whole characters. */
    private int append(byte[] bytes, int from, int to, boolean last) {
        ByteBuffer original = ByteBuffer.wrap(bytes, from, to - from);
        CharBuffer characters = CharBuffer.allocate((int) Math.ceil((to - from) * (double) decoder.maxCharsPerByte()));
        decoder.reset().decode(original, characters, last);
        characters.flip();
        int most = 3 * characters.remaining();
        if (text.length - textEnd < most) {
            text = Arrays.copyOfRange(text, textStart, textEnd + (textEnd - textStart) + most);
            textEnd -= textStart;
            textStart = 0;
        }
        ByteBuffer utf8 = ByteBuffer.wrap(text, textEnd, most);
        while (encoder.reset().encode(characters, utf8, true).isError()) {
            characters.position(characters.position() + 1);
            utf8.put(NEVER_IN_UTF8);
        }
        textEnd = utf8.position();
        return original.position() - from;
    }

    private int originalLengthOf(int taken, byte[] bytes, int from, int to) {
        int characters = StringText.characters(text, textStart, taken);
        for (int at = textStart; at < taken; at++) {
            boolean needsSurrogatePair = (text[at] & 0xF8) == 0xF0;
            characters += needsSurrogatePair ? 1 : 0;
        }
        ByteBuffer original = ByteBuffer.wrap(bytes, from, to - from);
        decoder.reset().decode(original, CharBuffer.allocate(characters), false);
        return original.position() - from;
    }
}
