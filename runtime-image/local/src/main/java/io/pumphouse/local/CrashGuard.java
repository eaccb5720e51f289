package io.pumphouse.local;

import io.pumphouse.model.Json;
import io.pumphouse.model.report.Trouble;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Finds a pipeline that keeps ending the process. Each start is a strike, written down first and struck out once the
 * pipeline makes progress or lasts a while. Pipelines with strikes start one at a time, so only the culprit collects more.
 */
final class CrashGuard {
    private static final Logger LOG = LoggerFactory.getLogger(CrashGuard.class);

    static final long TRIAL_MILLIS = 10_000;
    private static final int STRIKES_TO_START_ALONE = 2;
    private static final int STRIKES_TO_SET_ASIDE = 5;

    static final Trouble SET_ASIDE = new Trouble(
            Trouble.Reason.CRASH_LOOP,
            "its pipeline crashed the pod " + STRIKES_TO_SET_ASIDE
                    + " times in a row and is set aside so that the others can run;"
                    + " it is tried again when you edit it, stop and start it, or change the PumpRuntime's memory");

    /** By pipeline. */
    record Strikes(Map<String, Integer> counts) {}

    private final @Nullable Path file;
    private final Map<String, Integer> strikes = new HashMap<>();
    private final Set<String> onTrial = new HashSet<>();

    /** With no file it remembers nothing, and so never acts. */
    CrashGuard(@Nullable Path file) {
        this.file = file;
        try {
            if (file != null && Files.exists(file)) {
                strikes.putAll(
                        Json.read(Files.readAllBytes(file), Strikes.class).counts());
            }
        } catch (IOException | UncheckedIOException e) {
            LOG.warn("The record of crashes cannot be read, so it starts afresh: {}", e.getMessage());
        }
    }

    boolean setAside(String pipeline) {
        return !onTrial.contains(pipeline) && strikes.getOrDefault(pipeline, 0) >= STRIKES_TO_SET_ASIDE;
    }

    /** Records the start, if the pipeline may start now. */
    boolean tryStart(String pipeline) {
        if (strikes.getOrDefault(pipeline, 0) >= STRIKES_TO_START_ALONE && (setAside(pipeline) || !onTrial.isEmpty())) {
            return false;
        }
        onTrial.add(pipeline);
        strikes.merge(pipeline, 1, Integer::sum);
        save();
        return true;
    }

    void acquit(String pipeline) {
        if (onTrial.remove(pipeline)) {
            strikes.remove(pipeline);
            save();
        }
    }

    void retain(Set<String> pipelines) {
        if (strikes.keySet().retainAll(pipelines)) {
            save();
        }
    }

    private void save() {
        try {
            if (file != null) {
                Files.write(file, Json.write(new Strikes(strikes)));
            }
        } catch (IOException e) {
            LOG.debug("The record of crashes is out of date", e);
        }
    }
}
