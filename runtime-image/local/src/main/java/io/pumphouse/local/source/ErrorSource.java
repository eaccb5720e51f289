package io.pumphouse.local.source;

import static java.util.Objects.requireNonNull;

import io.pumphouse.engine.delivery.BadRow;
import io.pumphouse.local.store.DeadLetters;
import io.pumphouse.model.MemberId;
import io.pumphouse.model.SecretMask;
import io.pumphouse.model.option.StartPosition;
import io.pumphouse.model.report.DeadLetter;
import io.pumphouse.model.report.Delivery;
import io.pumphouse.spi.Source;
import io.pumphouse.spi.SourceOutput;
import io.pumphouse.spi.batch.BytesVector;
import io.pumphouse.spi.batch.LongVector;
import io.pumphouse.spi.batch.RowBuffer;
import io.pumphouse.spi.batch.Vector;
import java.time.Duration;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The source behind {@code error_stream}. Each member whose letters it reads is a split, and a position is a letter's id. */
public final class ErrorSource implements Source {
    private static final int PAGE = 500;

    private final DeadLetters letters;
    private final Supplier<List<MemberId>> members;
    private final SecretMask mask;
    private final boolean skipOld;
    private final BooleanSupplier noMoreToCome;
    private final Map<String, Long> read = new LinkedHashMap<>();

    /**
     * Reads the letters of some members.
     *
     * @param noMoreToCome true once those members have all ended
     */
    public ErrorSource(
            DeadLetters letters,
            Supplier<List<MemberId>> members,
            SecretMask mask,
            @Nullable StartPosition start,
            BooleanSupplier noMoreToCome) {
        this.letters = letters;
        this.members = members;
        this.mask = mask;
        this.skipOld = StartPosition.LATEST.equals(start);
        this.noMoreToCome = noMoreToCome;
    }

    @Override
    public Map<String, String> discover(Map<String, String> known, boolean first) {
        Map<String, String> found = new LinkedHashMap<>();
        for (MemberId member : members.get()) {
            if (!known.containsKey(member.toString())) {
                found.put(
                        member.toString(),
                        Long.toString(first && skipOld ? letters.tally(member).nextId() - 1 : 0));
            }
        }
        return found;
    }

    @Override
    public void assign(String split, String position) {
        read.put(split, Long.parseLong(position));
    }

    @Override
    public void fetch(SourceOutput output, Duration wait) {
        boolean last = noMoreToCome.getAsBoolean();
        List<MemberId> wanted = members.get();
        boolean any = false;
        for (MemberId member : wanted) {
            any |= read.containsKey(member.toString()) && emitPage(member, output);
        }
        if (any) {
            return;
        }
        output.lag(Duration.ZERO);
        if (last && wanted.stream().allMatch(member -> read.containsKey(member.toString()))) {
            output.end();
        }
    }

    private boolean emitPage(MemberId member, SourceOutput output) {
        long position = requireNonNull(read.get(member.toString()));
        long newest = letters.tally(member).nextId() - 1;
        if (position == newest) {
            return false;
        }
        // Ids start again only if the member was forgotten and then made anew.
        NavigableMap<Long, BadRow> page = letters.page(member, position > newest ? 0 : position, PAGE);
        RowBuffer rows = output.buffer();
        rows.describePlacesAs(member + " dead letter ");
        page.forEach((id, letter) -> add(member, letter.shown(id, mask), rows));
        long reached = page.isEmpty() ? newest : page.lastKey();
        read.put(member.toString(), reached);
        output.emit(member.toString(), rows, Long.toString(reached), SourceOutput.SplitState.CAUGHT_UP);
        return true;
    }

    /** Fills the columns of {@link ErrorStream}. */
    private static void add(MemberId member, DeadLetter letter, RowBuffer rows) {
        rows.at(letter.id());
        int row = rows.begin();
        Vector[] columns = rows.columns;
        ((LongVector) columns[0]).set(row, letter.timeMicros());
        ((BytesVector) columns[1]).set(row, "ERROR");
        ((BytesVector) columns[2]).set(row, letter.cause().name());
        ((BytesVector) columns[3]).set(row, letter.message());
        if (letter.rowtimeMicros() == null) {
            columns[4].setNull(row);
        } else {
            ((LongVector) columns[4]).set(row, letter.rowtimeMicros());
        }
        ((BytesVector) columns[5]).set(row, HexFormat.of().formatHex(letter.raw()));
        ((BytesVector) columns[6]).set(row, member.name().name());
        ((BytesVector) columns[7]).set(row, letter.origin());
        rows.accept(letter.raw(), 0, letter.raw().length);
    }

    @Override
    public void pause(Set<String> splits) {}

    @Override
    public void acknowledge(Map<String, String> positions) {}

    @Override
    public Delivery delivery() {
        return Delivery.EXACTLY_ONCE;
    }

    @Override
    public void wakeUp() {}

    @Override
    public void close() {}
}
