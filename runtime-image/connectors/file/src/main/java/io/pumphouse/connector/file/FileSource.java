package io.pumphouse.connector.file;

import io.pumphouse.model.option.Options;
import io.pumphouse.model.option.StartPosition;
import io.pumphouse.model.report.Delivery;
import io.pumphouse.spi.Source;
import io.pumphouse.spi.SourceContext;
import io.pumphouse.spi.SourceOutput;
import io.pumphouse.spi.SourceOutput.SplitState;
import io.pumphouse.spi.TroubleException;
import io.pumphouse.spi.batch.RowBuffer;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Follows the files of a directory. Each file is a split, read up to its present size before the next one's turn. */
final class FileSource implements Source {
    /** The files read last stay open: they are watched closely, and can be read to the end after being deleted. */
    private static final int OPEN_FILES = 16;

    private static final long WATCH_MILLIS = 50;
    private static final int SURVEY_ATTEMPTS = 3;
    /** A survey is followed by a pause this many times its length, so a huge directory costs little CPU. */
    private static final int SURVEY_PAUSE_FACTOR = 20;

    private static final long LONGEST_SURVEY_PAUSE = TimeUnit.SECONDS.toNanos(30);
    private static final long CHEAP_SURVEY = TimeUnit.MILLISECONDS.toNanos(50);

    private final SourceContext context;
    private final Directory directory;
    private final FileNameColumn nameColumn;
    private final boolean finite;
    private final long repeats;
    private final Map<String, FileSplit> splits = new LinkedHashMap<>();
    private final Set<FileSplit> open = new LinkedHashSet<>();
    /** The splits with something to read or to tell, in reading order. */
    private final TreeSet<FileSplit> due = new TreeSet<>(FileSplit.READING_ORDER);
    /** Due splits that are waiting their turn, and must hold the watermark back meanwhile. */
    private final List<FileSplit> fellBehind = new ArrayList<>();

    private final Semaphore wakeUps = new Semaphore(0);
    private final Set<String> offered = new HashSet<>();
    private Set<String> paused = Set.of();
    private String directoryKey = "";
    private long nextOrder;
    private long nextSurvey = System.nanoTime();
    private boolean surveyed;
    private boolean displaced;

    FileSource(SourceContext context) {
        this.context = context;
        Options options = context.options();
        directory = new Directory(options, context.sandbox());
        nameColumn = new FileNameColumn(context.columns());
        finite = context.bounded() || options.flag(FileOptions.STATIC_FILES);
        long repeat = options.integer(FileOptions.REPEAT);
        if (repeat != 0 && !options.flag(FileOptions.STATIC_FILES)) {
            throw TroubleException.misconfigured("REPEAT needs STATIC_FILES to be true");
        }
        long forEver = context.bounded() ? 0 : Long.MAX_VALUE;
        repeats = repeat < 0 ? forEver : repeat;
    }

    @Override
    public Map<String, String> discover(Map<String, String> known, boolean first) throws IOException {
        if (!surveyed) {
            known.forEach((split, position) -> splits.computeIfAbsent(split, name -> track(name, position)));
        } else if (finite || System.nanoTime() - nextSurvey < 0) {
            return Map.of();
        }
        surveyed = true;
        long started = System.nanoTime();
        Map<String, String> found = new LinkedHashMap<>();
        for (Entry file : survey()) {
            long skip = first && startsAfter(file) ? file.size() : 0;
            String split = file.name() + "#" + nextOrder;
            found.put(split, new FilePosition(file, directoryKey, nextOrder++, 0, skip, Bookmark.START, false).json());
            offered.add(split);
        }
        long took = System.nanoTime() - started;
        boolean routine = took > CHEAP_SURVEY && !first;
        nextSurvey = System.nanoTime() + (routine ? Math.min(LONGEST_SURVEY_PAUSE, SURVEY_PAUSE_FACTOR * took) : 0);
        return found;
    }

    private boolean startsAfter(Entry file) {
        StartPosition start = Objects.requireNonNullElse(context.start(), StartPosition.EARLIEST);
        return switch (start.kind()) {
            case EARLIEST -> false;
            case LATEST -> true;
            case TIME -> TimeUnit.MICROSECONDS.toMillis(file.modified()) < start.time();
        };
    }

    @Override
    public void assign(String name, String position) {
        FileSplit split = splits.computeIfAbsent(name, unknown -> track(name, position));
        if (offered.remove(name)) {
            split.located = true;
            due.add(split);
        }
    }

    private FileSplit track(String name, String json) {
        FileSplit split = new FileSplit(name, FilePosition.parse(json));
        nextOrder = Math.max(nextOrder, split.position.order() + 1);
        return split;
    }

    /** Finds every split's file, and returns the new ones. */
    private List<Entry> survey() throws IOException {
        Map<String, FilePosition> positions = new LinkedHashMap<>();
        splits.forEach((name, split) -> positions.put(name, split.position));
        boolean doubted = false;
        for (int attempt = 1; ; attempt++) {
            try {
                Survey survey = new Survey(directory, positions);
                List<Entry> newcomers = survey.newcomers(!finite);
                // A listing can miss a file that is renamed meanwhile, so only a second one shows that it is gone.
                if (!doubted
                        && splits.values().stream()
                                .anyMatch(split -> !split.missing
                                        && survey.place(split.name).isEmpty())) {
                    doubted = true;
                    continue;
                }
                directoryKey = directory.key();
                for (FileSplit split : splits.values()) {
                    relocate(split, survey);
                }
                displaced = false;
                return newcomers;
            } catch (Survey.Outdated e) {
                if (attempt > SURVEY_ATTEMPTS) {
                    throw e;
                }
            }
        }
    }

    private void relocate(FileSplit split, Survey survey) throws IOException {
        Entry was = split.position.file();
        Entry now = survey.place(split.name).orElse(null);
        if (now == null && survey.isEmpty() && !split.position.directory().equals(directoryKey)) {
            // Another, empty directory is what an unmounted volume leaves; the positions wait for its return.
            if (split.state == SplitState.BEHIND) {
                close(split);
                split.located = false;
                due.add(split);
            }
            return;
        }
        split.missing = now == null;
        boolean changed = !was.equals(now) || !split.position.directory().equals(directoryKey);
        if (now != null && changed) {
            if (!now.key().equals(was.key())) {
                close(split);
            }
            split.position = split.position.seenAs(now, directoryKey);
        }
        if (split.state != SplitState.FINISHED && (changed || !split.located)) {
            makeDue(split);
        }
        split.located = now != null;
    }

    private void makeDue(FileSplit split) {
        if (due.add(split) && split.state == SplitState.CAUGHT_UP && !split.position.drained()) {
            fellBehind.add(split);
        }
    }

    @Override
    public void fetch(SourceOutput output, Duration wait) throws IOException {
        if (finite && displaced) {
            survey();
        }
        long deadline = System.nanoTime() + wait.toNanos();
        FileSplit split = nextDue();
        while (split == null && !(finite && due.isEmpty())) {
            watchOpenFiles();
            split = nextDue();
            if (split == null && !sleep(deadline)) {
                break;
            }
        }
        for (FileSplit behind : fellBehind) {
            behind.state = SplitState.BEHIND;
            output.report(behind.name, behind.state);
        }
        fellBehind.clear();
        if (split != null) {
            due.remove(split);
            serve(split, output);
        }
        long modified =
                due.isEmpty() ? Long.MAX_VALUE : due.first().position.file().modified();
        output.lag(
                Duration.ofMillis(Math.max(0, System.currentTimeMillis() - TimeUnit.MICROSECONDS.toMillis(modified))));
        if (finite && surveyed && due.isEmpty() && !displaced) {
            output.end();
        }
    }

    private @Nullable FileSplit nextDue() {
        return due.stream()
                .filter(split -> !paused.contains(split.name))
                .findFirst()
                .orElse(null);
    }

    private void watchOpenFiles() throws IOException {
        for (FileSplit split : open) {
            if (!finite && !due.contains(split) && noteGrowth(split)) {
                makeDue(split);
            }
        }
    }

    private boolean noteGrowth(FileSplit split) throws IOException {
        Entry was = split.position.file();
        long size = split.reader == null ? was.size() : split.reader.size();
        if (size > was.size()) {
            split.position =
                    split.position.seenAs(new Entry(was.name(), was.key(), size, was.modified()), directoryKey);
        }
        return size > was.size();
    }

    /** False when the time is up or the caller was woken. */
    private boolean sleep(long deadline) throws IOException {
        long left = Math.min(deadline - System.nanoTime(), TimeUnit.MILLISECONDS.toNanos(WATCH_MILLIS));
        try {
            return left > 0 && !wakeUps.tryAcquire(left, TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while waiting for files to grow");
        }
    }

    private void serve(FileSplit split, SourceOutput output) throws IOException {
        RowBuffer rows = output.buffer();
        if (split.missing) {
            noteGrowth(split);
        }
        boolean idle = split.position.drained() || (!split.located && !split.missing);
        Optional<Boolean> atEnd = idle ? Optional.of(true) : read(split, rows);
        if (split.missing && atEnd.orElse(true)) {
            forget(split, rows);
        } else if (atEnd.isEmpty()) {
            // The next survey will tell a rotation from a refill.
            close(split);
            split.located = false;
            split.state = SplitState.BEHIND;
            displaced = true;
            nextSurvey = System.nanoTime();
        } else if (!atEnd.get() || startNextPass(split)) {
            split.state = SplitState.BEHIND;
            due.add(split);
        } else {
            split.state = finite ? SplitState.FINISHED : SplitState.CAUGHT_UP;
            if (finite || (split.reader != null && !split.reader.follows())) {
                close(split);
            }
        }
        output.emit(split.name, rows, split.position.json(), split.state);
    }

    /** Whether the read reached the end; empty if the file is not where it was. */
    private Optional<Boolean> read(FileSplit split, RowBuffer rows) throws IOException {
        if (split.reader == null && !split.missing) {
            Entry file = split.position.file();
            split.reader = directory
                    .open(file)
                    .map(content -> new ChunkReader(
                            content,
                            directory.isCompressed(file.name()),
                            context.parsers().get(),
                            split.position.read()))
                    .orElse(null);
        }
        ChunkReader reader = split.reader;
        if (reader == null) {
            return Optional.empty();
        }
        open.remove(split);
        open.add(split);
        if (open.size() > OPEN_FILES) {
            close(open.iterator().next());
        }
        Optional<ChunkReader.Step> step = reader.read(split.position, finite || split.missing, rows);
        step.ifPresent(done -> split.position = done.position());
        nameColumn.fill(rows, split.position.file().name());
        return step.map(ChunkReader.Step::atEnd);
    }

    private boolean startNextPass(FileSplit split) throws IOException {
        boolean again = split.located
                && split.position.pass() < repeats
                && split.position.read().offset() > 0;
        if (again) {
            close(split);
            split.position = split.position.nextPass();
        }
        return again;
    }

    private void forget(FileSplit split, RowBuffer rows) throws IOException {
        Entry file = split.position.file();
        long offset = split.position.read().offset();
        boolean compressed = directory.isCompressed(file.name());
        if (!split.position.drained() && file.size() > (compressed ? 0 : Math.max(offset, split.position.skip()))) {
            rows.describePlacesAs(file.name() + " byte ");
            rows.at(offset);
            String rest = compressed ? "the rest" : "at least " + (file.size() - offset) + " more bytes";
            rows.reject(
                    new byte[0],
                    0,
                    0,
                    "the file was deleted or overwritten before " + rest
                            + " of it could be read; keep files until the pump has read them");
        }
        close(split);
        splits.remove(split.name);
        split.state = SplitState.GONE;
    }

    private void close(FileSplit split) throws IOException {
        open.remove(split);
        split.closeReader();
    }

    @Override
    public void pause(Set<String> names) {
        paused = Set.copyOf(names);
    }

    @Override
    public void acknowledge(Map<String, String> positions) {}

    @Override
    public Delivery delivery() {
        return Delivery.EXACTLY_ONCE;
    }

    @Override
    public void wakeUp() {
        wakeUps.release();
    }

    @Override
    public void close() throws IOException {
        for (FileSplit split : List.copyOf(open)) {
            close(split);
        }
    }
}
