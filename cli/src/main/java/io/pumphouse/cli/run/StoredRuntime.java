package io.pumphouse.cli.run;

import io.pumphouse.local.pipeline.MemberReports;
import io.pumphouse.local.store.Volume;
import io.pumphouse.model.MemberId;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.SecretMask;
import io.pumphouse.model.plan.MemberPlan;
import io.pumphouse.model.report.DeadLetter;
import io.pumphouse.model.report.MemberReport;
import io.pumphouse.model.report.StateMark;
import java.util.List;

/** A runtime's volume while nothing runs on it. */
public final class StoredRuntime implements AutoCloseable {
    private static final int PAGE = 1000;

    private final Volume volume;
    private final SecretMask mask;

    public StoredRuntime(StateFolder folder, QualifiedName runtime, SecretMask mask) {
        this.mask = mask;
        volume = Volume.open(
                folder.volume(runtime), folder.disk(), folder.mark(runtime).orElse(null));
    }

    /** The oldest after an id; none at the end. */
    public List<DeadLetter> deadLetters(MemberId member, long afterId) {
        return volume.deadLetters().page(member, afterId, PAGE).entrySet().stream()
                .map(letter -> letter.getValue().shown(letter.getKey(), mask))
                .toList();
    }

    public long purge(MemberId member) {
        return volume.deadLetters().purge(member);
    }

    Totals totals(MemberPlan member) {
        MemberReport.Counts counts = MemberReports.stored(member, volume, null).counts();
        return new Totals(
                counts.rowsIn(),
                counts.rowsOut(),
                volume.deadLetters().tally(member.id()).nextId() - 1,
                counts.deadLetters());
    }

    /**
     * What a member has done in all its runs.
     *
     * @param lastLetter the id of its newest dead letter, which is also how many it has had
     */
    record Totals(long rowsIn, long rowsOut, long lastLetter, long lettersKept) {
        static final Totals NONE = new Totals(0, 0, 0, 0);
    }

    /** It has only foreign inputs, and has a position in none. */
    boolean hasNeverRead(MemberPlan member) {
        return member.nativeInputs().isEmpty()
                && volume.members()
                        .load(member.id())
                        .filter(state -> state.rowsIn == 0 && state.lost == null)
                        .filter(state -> state.sources.values().stream().noneMatch(source -> source.started))
                        .isPresent();
    }

    StateMark mark() {
        return volume.mark();
    }

    @Override
    public void close() {
        volume.close();
    }
}
