package io.pumphouse.app;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pumphouse.model.Json;
import io.pumphouse.model.MemberId;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.report.Monitoring;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.LogRecord;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An entry of a pod's log, with the fields that the operator's has. */
record JsonLine(
        String timestamp,
        String level,
        @Nullable String loggerName,
        String threadName,
        Map<String, String> mdc,
        String message,
        @Nullable String stackTrace) {
    /** A thread that serves one member is named after it, so what a client logs there is told apart too. */
    private static final Pattern MEMBER =
            Pattern.compile("(?<![\\w/-])(?:pump|writer)/[a-z0-9-]++/[a-z0-9.-]*[a-z0-9]");

    /** The texts must be masked already. An entry that is about no member is about the runtime. */
    static JsonLine of(
            LogRecord record,
            String thread,
            String message,
            @Nullable String stackTrace,
            @Nullable QualifiedName runtime) {
        Matcher named = MEMBER.matcher(message + " " + thread);
        Map<String, String> about = runtime == null ? Map.of() : Monitoring.logFields(Monitoring.RUNTIME_KIND, runtime);
        if (named.find()) {
            MemberId member = MemberId.parse(named.group());
            about = Monitoring.logFields(Monitoring.kind(member), member.name());
        }
        return new JsonLine(
                record.getInstant().toString(),
                word(record.getLevel()),
                record.getLoggerName(),
                thread,
                about,
                message,
                stackTrace);
    }

    private static String word(Level level) {
        return switch (level.getName()) {
            case "SEVERE" -> "ERROR";
            case "WARNING" -> "WARN";
            case "INFO" -> "INFO";
            default -> "DEBUG";
        };
    }

    String text() {
        return new String(Json.write(this), UTF_8) + "\n";
    }
}
