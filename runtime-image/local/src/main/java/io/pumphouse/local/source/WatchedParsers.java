package io.pumphouse.local.source;

import io.pumphouse.spi.Parser;
import io.pumphouse.spi.batch.RowBuffer;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** Notes what the parser of a byte stream knew when it filled a buffer: replaying one of its records will need that. */
final class WatchedParsers {
    private final IdentityHashMap<RowBuffer, Parser> filledBy = new IdentityHashMap<>();

    Parser watch(Parser parser) {
        return new Parser() {
            @Override
            public void parseMessage(byte[] bytes, int from, int to, RowBuffer rows) {
                parser.parseMessage(bytes, from, to, rows);
            }

            @Override
            public int parseStream(byte[] bytes, int from, int to, boolean last, RowBuffer rows) {
                filledBy.put(rows, parser);
                return parser.parseStream(bytes, from, to, last, rows);
            }

            @Override
            public String progress() {
                return parser.progress();
            }

            @Override
            public void resume(String progress) {
                parser.resume(progress);
            }
        };
    }

    @Nullable
    String progressOf(RowBuffer rows) {
        Parser parser = filledBy.remove(rows);
        return parser == null ? null : parser.progress();
    }

    /** Forgets buffers that were filled and never emitted. */
    void clear() {
        filledBy.clear();
    }
}
