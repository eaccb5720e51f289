package io.pumphouse.connector.file;

import io.pumphouse.spi.Parser;
import io.pumphouse.spi.TroubleException;
import io.pumphouse.spi.batch.RowBuffer;
import java.io.Closeable;
import java.io.IOException;
import java.util.Optional;

/** Parses one open file, a chunk at a time. */
final class ChunkReader implements Closeable {
    private static final int CHUNK_BYTES = 512 * 1024;
    private static final int LARGEST_CHUNK_BYTES = 256 << 20;

    /**
     * What one read came to.
     *
     * @param atEnd nothing more can be read until the file changes
     */
    record Step(FilePosition position, boolean atEnd) {}

    private final Content content;
    private final Parser parser;
    private final boolean compressed;
    private int chunkBytes = CHUNK_BYTES;

    ChunkReader(Content content, boolean compressed, Parser parser, Bookmark from) {
        this.content = content;
        this.compressed = compressed;
        this.parser = parser;
        if (from.progress() != null) {
            parser.resume(from.progress());
        }
    }

    /**
     * Reads on from a position, no further than the file's size in it. Each chunk starts with bytes that were read
     * before, so one read both checks the file and gives its rows, and a refill cannot slip in between.
     *
     * @param finalSize the file will not grow, so an unfinished last line counts
     * @return empty, with no rows added, if the file is no longer the one that was read
     */
    Optional<Step> read(FilePosition position, boolean finalSize, RowBuffer rows) throws IOException {
        Bookmark from = position.read();
        long size = position.file().size();
        boolean skipping = position.skip() > 0;
        long limit = compressed ? Long.MAX_VALUE : skipping ? Math.min(size, position.skip()) : size;
        int asked = (int) Math.min(from.checked() + chunkBytes, Math.max(from.offset(), limit) - from.tailStart());
        byte[] chunk = content.read(from.tailStart(), asked);
        if (!from.endsLike(chunk) || !(compressed || from.startsLike(content))) {
            return Optional.empty();
        }
        boolean atLimit = chunk.length < asked || from.tailStart() + chunk.length >= limit;
        boolean atEnd = atLimit && (compressed || limit == size);
        boolean last = atEnd && (compressed ? content.complete() : finalSize);

        rows.describePlacesAs(position.file().name() + " line ");
        int taken = parser.parseStream(chunk, from.checked(), chunk.length, last, rows);
        if (skipping) {
            rows.reset();
        }
        chunkBytes = chunkAfter(chunk.length - taken, position);
        Bookmark to = from.advance(chunk, taken, parser.progress());

        Optional<String> damage = content.damage().filter(cause -> atEnd && finalSize && size > 0);
        damage.ifPresent(cause -> {
            rows.describePlacesAs(position.file().name() + " byte ");
            rows.at(to.offset());
            rows.rejectPart(
                    chunk,
                    taken,
                    chunk.length,
                    "the rest of the gzip file cannot be read (" + cause
                            + "); replace it, or correct FILE_COMPRESSION");
        });
        boolean drained = last || damage.isPresent() || (atEnd && !compressed && to.offset() >= size);
        return Optional.of(new Step(position.readTo(to, atLimit ? 0 : position.skip(), drained), atEnd));
    }

    /** A parser goes on scanning from where it stopped, so it must get all the bytes that it left, and more. */
    private static int chunkAfter(int untaken, FilePosition position) {
        if (untaken >= LARGEST_CHUNK_BYTES) {
            throw TroubleException.misconfigured(position.file().name() + " has no end of a record in " + untaken
                    + " bytes; check PARSER and its options");
        }
        return Math.min(LARGEST_CHUNK_BYTES, Math.max(CHUNK_BYTES, 2 * untaken));
    }

    long size() throws IOException {
        return content.size();
    }

    boolean stillHolds(Bookmark read) throws IOException {
        return read.fits(content);
    }

    /** Whether it can go on after the end, once the file has grown. */
    boolean follows() {
        return !compressed;
    }

    @Override
    public void close() throws IOException {
        content.close();
    }
}
