package io.pumphouse.connector.file;

import static java.util.Objects.requireNonNull;

import io.pumphouse.connector.file.Round.Part;
import io.pumphouse.model.report.Delivery;
import io.pumphouse.spi.BadValueException;
import io.pumphouse.spi.Formatter;
import io.pumphouse.spi.Marker;
import io.pumphouse.spi.Sink;
import io.pumphouse.spi.SinkContext;
import io.pumphouse.spi.batch.Batch;
import io.pumphouse.spi.batch.ByteOutput;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Writes rows to hidden files, which stay open across rounds and are renamed by the commit that finishes them. */
final class FileSink implements Sink {
    private static final int WRITE_BYTES = 128 * 1024;

    private final Rotation rotation;
    private final OutputDirectory directory;
    private final Formatter formatter;
    private final byte[] separator;
    private final Clock clock;
    private final ByteOutput unwritten = new ByteOutput();
    private final List<Part> finished = new ArrayList<>();
    private @Nullable Round prepared;
    private long filesBegun;
    private long newest = Long.MIN_VALUE;
    private boolean begunThisRound;

    private @Nullable FileChannel file;
    private String name = "";
    private long written;
    private long begunMillis;
    private long lastRowtime;

    FileSink(SinkContext context, Clock clock) throws IOException {
        this.rotation = new Rotation(context.options());
        this.directory = new OutputDirectory(context);
        this.formatter = context.formatters().get();
        this.separator = formatter.separator();
        this.clock = clock;
    }

    @Override
    public Optional<Marker> recover(@Nullable String stored) throws IOException {
        Round round = stored == null || stored.isEmpty() ? null : Round.parse(stored);
        if (round != null) {
            directory.redo(round);
            filesBegun = round.filesBegun();
            newest = round.newest();
            Part open = round.open();
            if (open != null) {
                file = directory.reopen(open);
                name = FileNames.inProgress(open.name());
                written = open.length();
                begunMillis = open.begunMillis();
                lastRowtime = open.lastRowtime();
            }
        }
        directory.deleteUncommitted();
        return Optional.ofNullable(round).map(Round::marker);
    }

    @Override
    public Delivery delivery() {
        return Delivery.EXACTLY_ONCE;
    }

    @Override
    public void write(Batch batch, Refusals refusals) throws IOException {
        for (int i = 0; i < batch.count(); i++) {
            int row = batch.rows()[i];
            long rowtime = batch.rowtimes()[row];
            // A row dated far ahead would date every later file, and end rotation by time.
            long believed = rowtime <= batch.horizon() ? Math.max(rowtime, newest) : newest;
            if (file != null
                    && (rotation.isFull(written + unwritten.size(), rowtime == lastRowtime)
                            || rotation.startsPeriod(believed, newest))) {
                finishFile();
            }
            int before = unwritten.size();
            try {
                if (file == null) {
                    formatter.begin(unwritten);
                }
                formatter.format(batch, row, unwritten);
            } catch (BadValueException e) {
                unwritten.resize(before);
                refusals.refuse(row, e.getMessage());
                continue;
            }
            unwritten.write(separator);
            if (file == null) {
                beginFile();
            }
            newest = believed;
            lastRowtime = rowtime;
            if (unwritten.size() >= WRITE_BYTES) {
                flush();
            }
        }
    }

    private void beginFile() throws IOException {
        name = directory.freshName();
        file = directory.create(name);
        filesBegun++;
        written = 0;
        begunMillis = clock.millis();
        begunThisRound = true;
    }

    private void finishFile() throws IOException {
        finished.add(makeDurable());
        close();
    }

    private Part makeDurable() throws IOException {
        flush();
        requireNonNull(file).force(false);
        long date = newest == Long.MIN_VALUE ? TimeUnit.MILLISECONDS.toMicros(begunMillis) : newest;
        return new Part(name, written, filesBegun, date, lastRowtime, begunMillis);
    }

    @Override
    public void flush() throws IOException {
        ByteBuffer bytes = ByteBuffer.wrap(unwritten.array(), 0, unwritten.size());
        while (bytes.hasRemaining()) {
            written += requireNonNull(file).write(bytes);
        }
        unwritten.resize(0);
    }

    @Override
    public String prepare(Marker marker, boolean last) throws IOException {
        if (file != null && (last || wantsRound() || rotation.isFull(written + unwritten.size(), true))) {
            finishFile();
        }
        Part open = file == null ? null : makeDurable();
        for (Part part : finished) {
            directory.verify(part);
        }
        if (open != null) {
            directory.verify(open);
        }
        if (begunThisRound) {
            directory.sync();
            begunThisRound = false;
        }
        // The next run goes on with the numbers, but not with the time: it may have been rewound.
        prepared = new Round(marker, List.copyOf(finished), open, filesBegun, last ? Long.MIN_VALUE : newest);
        finished.clear();
        return prepared.json();
    }

    @Override
    public void commit() throws IOException {
        directory.commit(requireNonNull(prepared));
        name = FileNames.inProgress(name);
    }

    @Override
    public boolean wantsRound() {
        return file != null && rotation.isOld(clock.millis() - begunMillis);
    }

    @Override
    public void close() throws IOException {
        FileChannel open = file;
        file = null;
        if (open != null) {
            open.close();
        }
    }
}
