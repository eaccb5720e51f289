package io.pumphouse.local.pipeline;

import io.pumphouse.local.store.MemberState;
import io.pumphouse.model.MemberId;
import io.pumphouse.model.report.Trouble;
import io.pumphouse.spi.TroubleException;
import java.util.Set;
import java.util.function.Consumer;

/** One member cannot go on. Its pipeline starts again with that member held. */
public final class MemberFailure extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient MemberId member;
    private final transient Trouble trouble;
    private final transient Consumer<MemberState> distrust;

    /** {@code distrust} marks the part of the member's state that is lost, if any is. */
    MemberFailure(MemberId member, Trouble trouble, Consumer<MemberState> distrust) {
        super(trouble.message(), null, false, false);
        this.member = member;
        this.trouble = trouble;
        this.distrust = distrust;
    }

    MemberFailure(MemberId member, Trouble trouble) {
        this(member, trouble, state -> {});
    }

    /** The positions in these sources no longer exist. */
    static MemberFailure ofSources(MemberId member, Trouble trouble, Set<String> sources) {
        return new MemberFailure(
                member,
                trouble,
                state -> sources.forEach(key ->
                        state.sources.computeIfAbsent(key, absent -> new MemberState.SourceState()).lost = true));
    }

    Set<String> lostSources() {
        MemberState marked = new MemberState();
        distrust.accept(marked);
        return marked.sources.keySet();
    }

    /** Lays lost state at the member's door, and lets any other trouble pass. */
    static RuntimeException blame(MemberId member, TroubleException e, Consumer<MemberState> distrust) {
        return e.trouble().reason() == Trouble.Reason.STATE_LOST ? new MemberFailure(member, e.trouble(), distrust) : e;
    }

    public MemberId member() {
        return member;
    }

    public Trouble trouble() {
        return trouble;
    }

    /** Records a loss, so that it is held across restarts. */
    public void recordLoss(MemberState state) {
        state.lost = trouble.message();
        distrust.accept(state);
    }
}
