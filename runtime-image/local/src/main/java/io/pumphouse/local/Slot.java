package io.pumphouse.local;

import io.pumphouse.local.pipeline.Checkpoints;
import io.pumphouse.local.pipeline.MemberFailure;
import io.pumphouse.local.pipeline.MemberReports;
import io.pumphouse.local.pipeline.Pipeline;
import io.pumphouse.local.pipeline.Replay;
import io.pumphouse.local.pipeline.Surroundings;
import io.pumphouse.local.store.Volume;
import io.pumphouse.local.work.Backoff;
import io.pumphouse.local.work.Task;
import io.pumphouse.local.work.Troubles;
import io.pumphouse.model.MemberId;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.SecretMask;
import io.pumphouse.model.plan.MemberPlan;
import io.pumphouse.model.plan.PipelinePlan;
import io.pumphouse.model.report.MemberReport;
import io.pumphouse.model.report.Trouble;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One planned pipeline, across its runs. */
final class Slot {
    private static final Logger LOG = LoggerFactory.getLogger(Slot.class);

    final String key;
    final PipelinePlan plan;
    final Set<MemberId> members;

    /** The streams that only one pipeline may have open. */
    private final Set<QualifiedName> readOnce;

    private final Backoff backoff = new Backoff();
    private final Map<MemberId, Trouble> held = new HashMap<>();
    private final Pipeline.Duty usual;

    /** They wait for the workers to stop. */
    private final List<Replay> replays = new ArrayList<>();

    private Pipeline.Duty duty;
    private boolean leftBacklog;
    private @Nullable Pipeline pipeline;
    private @Nullable Trouble trouble;
    private long startedAt;
    private long restarts;

    Slot(String key, PipelinePlan plan, Set<QualifiedName> readOnce, Pipeline.Duty usual) {
        this.readOnce = readOnce;
        this.usual = usual;
        this.duty = usual;
        this.key = key;
        this.plan = plan;
        this.members = plan.members().map(MemberPlan::id).collect(Collectors.toSet());
    }

    Optional<Pipeline> pipeline() {
        return Optional.ofNullable(pipeline);
    }

    boolean isOnWorkers() {
        return usual instanceof Pipeline.Duty.Coordinate;
    }

    boolean overlaps(Slot other) {
        return !Collections.disjoint(members, other.members) || !Collections.disjoint(readOnce, other.readOnce);
    }

    boolean wantsToStart(long now) {
        return pipeline == null && backoff.remaining(now) == 0;
    }

    void start(Surroundings around, Task host) {
        startedAt = around.scheduler().nowMillis();
        duty = leftBacklog || !replays.isEmpty() ? new Pipeline.Duty.Errand() : usual;
        pipeline = new Pipeline(plan, duty, Map.copyOf(held), around, host);
        replays.forEach(pipeline::submit);
        replays.clear();
        pipeline.start();
    }

    void submit(Replay replay) {
        if (pipeline == null) {
            replay.refuse("is not running; start it, then replay");
        } else if (duty instanceof Pipeline.Duty.Coordinate) {
            replays.add(replay);
            pipeline.stop();
        } else {
            pipeline.submit(replay);
        }
    }

    /** It is leaving the plan, or the state is closing. */
    void stop() {
        replays.forEach(replay -> replay.refuse("is restarting; try again"));
        replays.clear();
        pipeline().ifPresent(Pipeline::stop);
    }

    /** Takes note of how the run is going; true if it can no longer be suspected of crashing the process. */
    boolean review(Volume volume, SecretMask mask, long now) {
        if (pipeline == null) {
            return false;
        }
        if (pipeline.closed()) {
            Throwable failure = pipeline.failure();
            leftBacklog = pipeline.leftBacklog();
            held.putAll(pipeline.halted());
            pipeline = null;
            if (failure != null) {
                restarts++;
                failed(failure, volume, mask, now);
            }
            return true;
        }
        boolean sound = pipeline.progressed() || now - startedAt >= CrashGuard.TRIAL_MILLIS;
        if (sound) {
            trouble = null;
        }
        if (now - startedAt >= CrashGuard.TRIAL_MILLIS) {
            backoff.succeeded();
        }
        return sound;
    }

    private void failed(Throwable failure, Volume volume, SecretMask mask, long now) {
        if (failure instanceof MemberFailure one) {
            LOG.error("{}: {}", one.member(), one.trouble().message());
            if (one.trouble().reason() == Trouble.Reason.STATE_LOST) {
                volume.members().edit(one.member(), (state, changes) -> one.recordLoss(state));
            } else {
                held.put(one.member(), one.trouble());
            }
            return;
        }
        Trouble cause = Troubles.of(failure, Trouble.Reason.INTERNAL, mask);
        LOG.error("The pipeline of {} failed", members, failure);
        if (cause.reason() == Trouble.Reason.STATE_LOST) {
            members.stream()
                    .filter(volume.members().ids()::contains)
                    .forEach(member -> volume.members().edit(member, (state, changes) -> state.lost = cause.message()));
        }
        trouble = cause;
        backoff.failed(now);
    }

    Usage.Member usage(MemberPlan member, Volume volume) {
        return new Usage.Member(
                report(member, volume, null),
                MemberReports.stored(member, volume, null).counts(),
                volume.deadLetters().tally(member.id()),
                pipeline().map(Pipeline::checkpoints).orElse(Checkpoints.NONE),
                restarts);
    }

    MemberReport report(MemberPlan member, @Nullable Volume volume, @Nullable Trouble hostTrouble) {
        Trouble cause = hostTrouble != null ? hostTrouble : held.getOrDefault(member.id(), trouble);
        // After a failure, a new run is believed only once it has proved itself.
        return pipeline()
                .filter(running -> hostTrouble == null && trouble == null)
                .flatMap(running -> running.report(member.id()))
                .orElseGet(() -> MemberReports.stored(member, volume, cause));
    }
}
