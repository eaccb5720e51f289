package io.pumphouse.cli.preview;

import com.fasterxml.jackson.annotation.JsonValue;
import io.pumphouse.planner.api.ResourceId;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What applying would do to one pump or writer.
 *
 * @param epoch the one to set, if the edit is held until it is raised
 */
public record Effect(
        String resource,
        Kind effect,
        String message,
        @Nullable Long epoch) {
    public enum Kind {
        CREATED,
        /** It reloads, with its state and positions. */
        KEPT,
        /** Its epoch is raised, so it starts afresh. */
        RESTARTED,
        HELD,
        INVALID,
        UNKNOWN;

        @JsonValue
        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    private static final Pattern EPOCH = Pattern.compile("or set epoch: (\\d+)");

    static Effect of(ResourceId id, Kind kind, String message) {
        Matcher epoch = EPOCH.matcher(message);
        return new Effect(
                id.toString(), kind, message, kind == Kind.HELD && epoch.find() ? Long.valueOf(epoch.group(1)) : null);
    }

    public boolean fails() {
        return effect == Kind.HELD || effect == Kind.INVALID;
    }

    @Override
    public String toString() {
        return resource + ": " + effect + ": " + message;
    }
}
