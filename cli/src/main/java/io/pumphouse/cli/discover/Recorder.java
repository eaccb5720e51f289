package io.pumphouse.cli.discover;

import io.pumphouse.spi.Parser;
import io.pumphouse.spi.batch.RowBuffer;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Takes a parser's place, and keeps the bytes that a connector hands it. */
class Recorder implements Parser {
    final ByteArrayOutputStream stream = new ByteArrayOutputStream();
    final List<byte[]> messages = new ArrayList<>();
    long bytes;

    @Override
    public void parseMessage(byte[] message, int from, int to, RowBuffer rows) {
        messages.add(Arrays.copyOfRange(message, from, to));
        bytes += to - from;
    }

    @Override
    public int parseStream(byte[] unread, int from, int to, boolean last, RowBuffer rows) {
        stream.write(unread, from, to - from);
        bytes += to - from;
        return to;
    }

    @Override
    public String progress() {
        return "";
    }

    @Override
    public void resume(String progress) {}
}
