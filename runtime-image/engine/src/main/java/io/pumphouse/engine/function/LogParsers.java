package io.pumphouse.engine.function;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pumphouse.model.function.ColumnLayout;
import io.pumphouse.model.function.LogFormat;
import io.pumphouse.model.plan.TimeGrain;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.model.type.TypeKind;
import io.pumphouse.spi.BadValueException;
import io.pumphouse.spi.SqlFunction;
import io.pumphouse.spi.value.SearchSteps;
import io.pumphouse.spi.value.TimeText;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Functions that cut a line into the fields of a ROW. The planner works those out from the constant arguments. */
public final class LogParsers {
    private static final Text NONE = Text.of("");
    private static final int SYSLOG_HEAD_BYTES = 64;
    private static final Pattern SYSLOG = Pattern.compile(
            "(?:<\\d{1,3}>(?:1 )?)?(?:(?<iso>\\d{4}-\\d\\d-\\d\\dT[\\w:.+-]+)"
                    + "|(?<month>[A-Z][a-z]{2}) {1,2}(?<day>\\d\\d?) (?<clock>\\d\\d:\\d\\d:\\d\\d(?:\\.\\d{1,9})?))(?: |$)");
    private static final List<String> MONTHS =
            List.of("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec");

    private LogParsers() {}

    @SqlFunction(
            names = {"REGEX_LOG_PARSE", "FAST_REGEX_LOG_PARSER"},
            description =
                    "The groups of the first match, or NULL. A third argument, such as `'key, value'`, names them.",
            example = "REGEX_LOG_PARSE('at 12:34 sharp', '(\\d+):(\\d+)').COLUMN2 => 34")
    public static boolean regex(Fields row, Text line, Regex regex) {
        if (!regex.on(line).find()) {
            return false;
        }
        for (int group = 1; group <= regex.groups(); group++) {
            if (regex.group(group, row.next)) {
                row.addNext(null);
            } else {
                row.addNull();
            }
        }
        return true;
    }

    @SqlFunction(
            names = "VARIABLE_COLUMN_LOG_PARSE",
            description =
                    "The pieces between delimiters. The columns are a list, or a number of VARCHARs. Missing pieces are NULL,"
                            + " and extra ones are left out.",
            example = "VARIABLE_COLUMN_LOG_PARSE('tea;3', 'item TYPE VARCHAR(8), n TYPE INT', ';').n + 1 => 4")
    public static boolean delimited(Fields row, Text line, ColumnLayout columns, Text delimiter) {
        return delimited(row, line, columns, delimiter, NONE, NONE);
    }

    @SqlFunction(
            names = "VARIABLE_COLUMN_LOG_PARSE",
            description = "The escape makes the next character, or delimiter, part of the piece.",
            example = "VARIABLE_COLUMN_LOG_PARSE('a\\,b,c', 2, ',', '\\').COLUMN1 => a,b")
    public static boolean delimited(Fields row, Text line, ColumnLayout columns, Text delimiter, Text escape) {
        return delimited(row, line, columns, delimiter, escape, NONE);
    }

    @SqlFunction(
            names = "VARIABLE_COLUMN_LOG_PARSE",
            description =
                    "Delimiters do not count between quotes. The quote is one character, or an opening and a closing one.",
            example = "VARIABLE_COLUMN_LOG_PARSE('1 [a b] 2', 3, ' ', '', '[]').COLUMN2 => a b")
    public static boolean delimited(
            Fields row, Text line, ColumnLayout columns, Text delimiter, Text escape, Text quote) {
        int at = line.start;
        for (ColumnLayout.Entry column : columns.entries()) {
            if (at > line.end) {
                row.addNull();
            } else {
                at = cutPiece(row.next, line, at, delimiter, escape, quote) + Math.max(delimiter.length(), 1);
                row.addNext(column.format());
            }
        }
        return true;
    }

    /** Returns where the piece's delimiter is, or the line's end. */
    private static int cutPiece(Text piece, Text line, int from, Text delimiter, Text escape, Text quote) {
        SearchSteps.check((long) line.length() * Math.max(delimiter.length(), escape.length()), line.length());
        int openerEnd = quote.skip(quote.start, 1);
        int closerStart = openerEnd == quote.end ? quote.start : openerEnd;
        boolean quoted = quote.length() > 0 && line.hasAt(from, quote.bytes, quote.start, openerEnd);
        int at = quoted ? from + openerEnd - quote.start : from;
        int kept = at;
        piece.clear();
        while (at < line.end && (quoted || !line.separatesAt(at, delimiter))) {
            if (quoted && line.hasAt(at, quote.bytes, closerStart, quote.end)) {
                piece.append(line.bytes, kept, at);
                kept = at + quote.end - closerStart;
                // A closing quote that is doubled stands for itself.
                quoted = line.hasAt(kept, quote.bytes, closerStart, quote.end);
                at = quoted ? line.skip(kept, 1) : kept;
            } else if (line.separatesAt(at, escape) && at + escape.length() < line.end) {
                piece.append(line.bytes, kept, at);
                kept = at + escape.length();
                at = line.separatesAt(kept, delimiter) ? kept + delimiter.length() : line.skip(kept, 1);
            } else {
                at++;
            }
        }
        if (kept == from) {
            piece.view(line.bytes, from, at);
        } else {
            piece.append(line.bytes, kept, at);
        }
        return at;
    }

    @SqlFunction(
            names = "FIXED_COLUMN_LOG_PARSE",
            description =
                    "The characters from each START, counted from 0, FOR so many, or else up to the next START or the end.",
            example =
                    "FIXED_COLUMN_LOG_PARSE('0042tea', 'id TYPE INT START 0 FOR 4, item TYPE VARCHAR(8) START 4').id => 42")
    public static boolean fixed(Fields row, Text line, ColumnLayout columns) {
        List<ColumnLayout.Entry> entries = columns.entries();
        for (int i = 0; i < entries.size(); i++) {
            ColumnLayout.Entry column = entries.get(i);
            int gap = i + 1 < entries.size() ? entries.get(i + 1).start() - column.start() : 0;
            int length = column.length() >= 0 ? column.length() : gap > 0 ? gap : Integer.MAX_VALUE;
            int from = line.skip(line.start, column.start());
            if (from == line.end) {
                row.addNull();
            } else {
                row.next.view(line.bytes, from, line.skip(from, length));
                row.addNext(column.format());
            }
        }
        return true;
    }

    @SqlFunction(
            names = "W3C_LOG_PARSE",
            description =
                    "A VARCHAR for each specifier of an Apache log format, or NULL if the line does not fit. These formats have"
                            + " names: COMMON, COMMON WITH VHOST, NCSA EXTENDED, REFERER, AGENT and IIS.",
            example =
                    "W3C_LOG_PARSE('::1 - - [24/May/2004:22:01:02 -0700] \"GET /\" 200 7', 'COMMON').COLUMN5 => GET /")
    public static boolean webLog(Fields row, Text line, LogFormat format) {
        int at = format.start(line.bytes, line.start, line.end);
        if (at == LogFormat.NO_FIT) {
            return false;
        }
        for (LogFormat.Field field : format.fields()) {
            int end = field.end(line.bytes, at, line.end);
            if (end == LogFormat.NO_FIT) {
                return false;
            }
            row.add(line.bytes, at, end);
            at = end + field.closing().length;
        }
        return true;
    }

    @SqlFunction(
            names = "SYS_LOG_PARSE",
            description =
                    "The TIMESTAMP and the rest of a syslog line, or NULL. A date with no year takes the one that brings it"
                            + " nearest to the second argument, which is ROWTIME if left out.",
            example =
                    "SYS_LOG_PARSE('Dec 31 23:59:58 web1 sshd: up', DATE '2027-01-01').COLUMN1 => 2026-12-31 23:59:58")
    public static boolean syslog(Fields row, Text line, @As(TypeKind.TIMESTAMP) long near) {
        Matcher head =
                SYSLOG.matcher(new String(line.bytes, line.start, Math.min(line.length(), SYSLOG_HEAD_BYTES), UTF_8));
        if (!head.lookingAt()) {
            return false;
        }
        if (head.start("iso") >= 0) {
            row.add(line.bytes, line.start + head.start("iso"), line.start + head.end("iso"));
        } else {
            int month = MONTHS.indexOf(head.group("month")) + 1;
            if (month == 0) {
                return false;
            }
            long clock = TimeText.parseTime(
                    line.bytes, line.start + head.start("clock"), line.start + head.end("clock"), SqlType.TIME);
            row.add(nearest(month, Integer.parseInt(head.group("day")), clock, near));
        }
        row.add(line.bytes, line.start + head.end(), line.end);
        return true;
    }

    private static long nearest(int month, int day, long clock, long near) {
        int year = TimeFunctions.local(near).getYear();
        long best = Long.MAX_VALUE;
        long distance = Long.MAX_VALUE;
        for (int candidate = year - 1; candidate <= year + 1; candidate++) {
            if (YearMonth.of(candidate, month).isValidDay(day)) {
                long time = LocalDate.of(candidate, month, day).toEpochDay() * TimeGrain.MICROS_PER_DAY + clock;
                best = Math.abs(time - near) < distance ? time : best;
                distance = Math.abs(best - near);
            }
        }
        if (best == Long.MAX_VALUE) {
            throw new BadValueException(MONTHS.get(month - 1) + " " + day + " is no date in or next to " + year);
        }
        return TimeFunctions.inRange(best);
    }
}
