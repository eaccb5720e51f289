package io.pumphouse.planner.api;

import io.pumphouse.crds.OptionStatus;
import io.pumphouse.model.QualifiedName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the planner makes of one resource. No text in it holds a secret.
 *
 * @param message the cause and the fix, ready for status; empty when valid
 * @param errors empty when the standing is VALID or WAITING
 * @param options those in force, by name
 * @param member null unless it is a pump or a writer
 */
public record Verdict(
        Standing standing,
        Reason reason,
        String message,
        List<Problem> errors,
        List<Problem> warnings,
        List<OptionStatus> options,
        @Nullable Member member) {
    public enum Standing {
        /** Its spec is in force. */
        VALID,
        /** Its spec is wrong, and no earlier one can stand in. */
        INVALID,
        /** Its spec is refused for now, and the last accepted one stays in force. */
        EDIT_HELD,
        /** It needs something that is absent, broken or not shared; it is paused, and heals by itself. */
        MISSING_REFERENCE,
        /** A valid, started pump or writer that may not run yet. */
        WAITING
    }

    /**
     * How a pump or writer is placed, going by the spec in force.
     *
     * @param from streams, each with its namespace only if that is another
     * @param into a stream, or a writer's server; empty when unknown
     * @param runtime null for a writer that no pump feeds
     * @param started its state is Started
     * @param running its runtime's plan tells it to run
     */
    public record Member(
            List<String> from, String into, @Nullable QualifiedName runtime, boolean started, boolean running) {}
}
