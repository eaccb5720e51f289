package io.pumphouse.connector.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pumphouse.model.Json;
import io.pumphouse.model.option.Options;
import io.pumphouse.spi.SinkContext;
import io.pumphouse.spi.TroubleException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.UUID;

/**
 * The names of one writer's files. A file is {@code .new} until a round that wrote to it commits, {@code .inprogress}
 * while it stays open after that, and gets its public name when it is finished.
 */
final class FileNames {
    private static final String UNCOMMITTED = ".new";
    private static final String IN_PROGRESS = ".inprogress";
    private static final int LONGEST_NAME_BYTES = 255;

    private final String prefix;
    private final String suffix;
    private final String original;
    private final DateTimeFormatter dates;
    /** Keeps apart the writers that share a directory. */
    private final String writerTag;

    FileNames(SinkContext context) {
        Options options = context.options();
        prefix = options.find(FileOptions.FILENAME_PREFIX).orElse("");
        suffix = options.find(FileOptions.FILENAME_SUFFIX).orElse(context.fileSuffix());
        original = options.text(FileOptions.ORIGINAL_FILENAME);
        dates = DateTimeFormatter.ofPattern(options.text(FileOptions.FILENAME_DATE_FORMAT), Locale.ROOT)
                .withZone(ZoneOffset.UTC);
        writerTag = Json.digest(context.writer().toString().getBytes(UTF_8)).substring(0, 8);
        if (!isLegal(finished(0, 0)) || finished(0, 0).startsWith(".")) {
            throw TroubleException.misconfigured("FILENAME_PREFIX, FILENAME_DATE_FORMAT and FILENAME_SUFFIX must give a"
                    + " name of at most 255 bytes, with no slash in it and no dot at its start");
        }
        if (!isLegal(inProgress(fresh()))) {
            throw TroubleException.misconfigured("ORIGINAL_FILENAME must be a short name with no slash in it");
        }
    }

    String fresh() {
        return "." + original + "-" + writerTag + "-" + UUID.randomUUID() + UNCOMMITTED;
    }

    /** Whether this writer made the file and no committed row is in it. */
    boolean isUncommitted(String name) {
        return name.startsWith(".") && name.endsWith(UNCOMMITTED) && name.contains("-" + writerTag + "-");
    }

    static String inProgress(String name) {
        return name.endsWith(UNCOMMITTED)
                ? name.substring(0, name.length() - UNCOMMITTED.length()) + IN_PROGRESS
                : name;
    }

    String finished(long rowtime, long number) {
        String date = dates.format(Instant.EPOCH.plus(rowtime, ChronoUnit.MICROS));
        return String.format(Locale.ROOT, "%s%s-%08d-%s%s", prefix, date, number, writerTag, suffix);
    }

    private static boolean isLegal(String name) {
        return name.getBytes(UTF_8).length <= LONGEST_NAME_BYTES
                && name.chars().noneMatch(c -> c == '/' || c == '\\' || c == 0);
    }
}
