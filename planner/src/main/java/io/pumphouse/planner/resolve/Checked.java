package io.pumphouse.planner.resolve;

import io.pumphouse.crds.OptionStatus;
import io.pumphouse.model.SecretMask;
import io.pumphouse.planner.api.Writeback;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What checking one resource has shown, whatever its kind.
 *
 * @param options those in force, with secret ones masked
 * @param writeback what to save once it is accepted
 */
public record Checked(
        Findings findings,
        List<OptionStatus> options,
        @Nullable Writeback writeback) {
    static Checked bare(Findings findings) {
        return new Checked(findings, List.of(), null);
    }

    static OptionStatus status(String name, Setting setting, boolean secret) {
        return new OptionStatus(name, secret ? SecretMask.HIDDEN : setting.value(), setting.origin());
    }
}
