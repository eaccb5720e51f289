package io.pumphouse.formats.json;

import com.fasterxml.jackson.core.ErrorReportConfiguration;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.io.ContentReference;
import com.fasterxml.jackson.core.io.IOContext;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.core.json.JsonReadContext;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.core.json.UTF8StreamJsonParser;
import com.fasterxml.jackson.core.sym.ByteQuadsCanonicalizer;
import com.fasterxml.jackson.core.util.BufferRecycler;
import io.pumphouse.formats.text.ByteSearch;
import io.pumphouse.spi.value.DigitRuns;
import java.io.IOException;
import java.util.regex.Pattern;

/**
 * Jackson's parser of UTF-8, with two things that its public face lacks: it can be pointed at other bytes, which costs
 * far less than a new parser for each message, and it tells where a value lies, so that nothing is copied or decoded.
 */
final class JsonTokens extends UTF8StreamJsonParser {
    static final int MAX_DEPTH = 100;

    private static final int MAX_PLAIN_NUMBER_BYTES = 40;
    private static final int MAX_NAME_BYTES = 4096;
    private static final int MAX_REMEMBERED_NAMES = 2048;
    private static final int FEATURES =
            JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS.mappedFeature().getMask()
                    | JsonReadFeature.ALLOW_TRAILING_COMMA.mappedFeature().getMask();
    private static final StreamReadConstraints LIMITS = StreamReadConstraints.builder()
            .maxNestingDepth(MAX_DEPTH)
            .maxNameLength(MAX_NAME_BYTES)
            .maxStringLength(Integer.MAX_VALUE)
            .build();
    private static final Pattern JACKSON_DETAIL =
            Pattern.compile("(?s)( \\(for \\w+ starting at|: enable `| \\(not recognized as one).*");

    private final JsonReadContext root = _parsingContext;

    JsonTokens() {
        super(
                new IOContext(
                        LIMITS,
                        StreamWriteConstraints.defaults(),
                        ErrorReportConfiguration.defaults(),
                        new BufferRecycler(),
                        ContentReference.redacted(),
                        false),
                FEATURES,
                null,
                null,
                ByteQuadsCanonicalizer.createRoot().makeChild(0),
                new byte[0],
                0,
                0,
                0,
                false);
    }

    /** Why Jackson refused a record, without its advice for programmers. */
    static String explain(IOException refusal) {
        if (refusal instanceof JsonEOFException) {
            return "the JSON is cut short";
        }
        if (refusal instanceof StreamConstraintsException) {
            return "the JSON is past a limit: " + MAX_DEPTH + " levels of nesting, " + MAX_NAME_BYTES
                    + " bytes in a name, or " + LIMITS.getMaxNumberLength() + " digits in a number";
        }
        String cause = refusal instanceof JsonProcessingException json ? json.getOriginalMessage() : refusal.toString();
        return "not valid JSON: " + JACKSON_DETAIL.matcher(cause).replaceFirst("");
    }

    /** Starts afresh on these bytes. Returns a new parser when this one has collected too many field names. */
    JsonTokens pointedAt(byte[] bytes, int from, int to) {
        JsonTokens tokens = _symbols.size() > MAX_REMEMBERED_NAMES ? new JsonTokens() : this;
        tokens._inputBuffer = bytes;
        tokens._inputPtr = from;
        tokens._inputEnd = to;
        tokens._currInputRow = 1;
        tokens._parsingContext = tokens.root;
        tokens._currToken = null;
        tokens._tokenIncomplete = false;
        return tokens;
    }

    byte[] input() {
        return _inputBuffer;
    }

    /** Where the current value begins; for a string, at its quote. */
    int valueStart() {
        return (int) _tokenInputTotal - 1;
    }

    /** Where the unread input begins. */
    int position() {
        return _inputPtr;
    }

    boolean hasPassedLineEnd() {
        return _currInputRow > 1;
    }

    /** Moves past the current string, unless it has more than printable ASCII or has an escape. */
    boolean passPlainString() {
        return passTo(ByteSearch.firstUnusual(_inputBuffer, _inputPtr, _inputEnd));
    }

    /** Moves past the current string, unless it has an escape. Whoever takes its bytes checks that they are UTF-8. */
    boolean passUnescapedString() {
        return passTo(ByteSearch.firstToEscape(_inputBuffer, _inputPtr, _inputEnd));
    }

    private boolean passTo(int end) {
        if (end == _inputEnd || _inputBuffer[end] != '"') {
            return false;
        }
        _inputPtr = end + 1;
        _tokenIncomplete = false;
        return true;
    }

    /** Passes over plain digits, which Jackson would copy out one by one. It reads, or refuses, any other number. */
    @Override
    protected JsonToken _parseUnsignedNumber(int first) throws IOException {
        byte[] bytes = _inputBuffer;
        int point = DigitRuns.end(bytes, _inputPtr, _inputEnd);
        int end = point < _inputEnd && bytes[point] == '.' ? DigitRuns.end(bytes, point + 1, _inputEnd) : point;
        if (end == _inputEnd
                || end == point + 1
                || (first == '0' && point > _inputPtr)
                || end - _inputPtr > MAX_PLAIN_NUMBER_BYTES
                || (bytes[end] != ',' && bytes[end] != '}')) {
            return super._parseUnsignedNumber(first);
        }
        _inputPtr = end;
        return end == point ? JsonToken.VALUE_NUMBER_INT : JsonToken.VALUE_NUMBER_FLOAT;
    }

    /** As {@link #nextToken} after a name, which has found the token already. */
    JsonToken valueToken() throws IOException {
        if (!_nextToken.isScalarValue()) {
            return nextToken();
        }
        _currToken = _nextToken;
        return _currToken;
    }

    /** Moves past the current string without decoding it. */
    void passString() throws IOException {
        _skipString();
    }

    /** Decodes the string that was just passed. */
    String passedString() throws IOException {
        _inputPtr = valueStart() + 1;
        return _finishAndReturnString();
    }

    void skipValue() throws IOException {
        if (!_tokenIncomplete || !passPlainString()) {
            skipChildren();
        }
    }

    /** Skips what is left of a value whose reading was given up. */
    void returnTo(JsonStreamContext enclosing) throws IOException {
        while (_parsingContext.getNestingDepth() > enclosing.getNestingDepth()) {
            nextToken();
        }
    }

    /** Jackson closes a parser at the end of its input, but this one is used again and holds nothing pooled. */
    @Override
    public void close() {}
}
