package io.pumphouse.cli.discover;

import io.pumphouse.model.type.SqlType;
import io.pumphouse.model.type.TypeKind;
import io.pumphouse.spi.value.StringText;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What all the scalars of one column could be. It keeps no value. */
final class Spellings {
    private static final Pattern TIME = Pattern.compile("\\d{1,2}:\\d\\d:\\d\\d(?:\\.\\d{1,6})?");
    private static final Pattern DATE =
            Pattern.compile("\\d{4}([-/.])\\d{1,2}\\1\\d{1,2}|\\d{1,2}[ -]\\p{Alpha}{3,9}[ -]\\d{4}");
    private static final Pattern TIMESTAMP = Pattern.compile("(?:" + DATE + ")[T ]\\d{1,2}:\\d\\d.{0,40}");
    private static final Pattern NANOSECONDS = Pattern.compile("[.,]\\d{7}");
    private static final Pattern LOCAL_DATE =
            Pattern.compile("(\\d{1,2})([-/.])(\\d{1,2})\\2\\d{4}( \\d{1,2}:\\d\\d(:\\d\\d)?( [AP]M)?)?");

    final Numbers withPoint = new Numbers();
    final Numbers withComma = new Numbers();
    long count;

    /** JSON has spelled them as numbers or booleans, whatever DECIMAL_SEPARATOR is. */
    boolean typed;

    boolean booleans = true;
    private boolean times = true;
    boolean dates = true;
    boolean timestamps = true;
    private boolean nanoseconds;
    private boolean dayFirst = true;
    private boolean monthFirst = true;
    private final Set<String> localPatterns = new HashSet<>();

    /** A cell of CSV. */
    void addCell(String cell) {
        String text = cell.strip();
        if (!StringText.meansNull(text)) {
            addNumber(text, false);
            addTime(text);
        }
    }

    /** A string that its format tells from a number. */
    void addString(String text) {
        count++;
        withPoint.possible = false;
        withComma.possible = false;
        booleans = false;
        addTime(text);
    }

    /** A number or a boolean of JSON. */
    void addLiteral(String text) {
        typed = true;
        addNumber(text, true);
        addTime(text);
    }

    private void addNumber(String text, boolean literal) {
        count++;
        booleans &= text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false");
        if (withPoint.possible) {
            withPoint.add(text, literal);
        }
        withComma.possible &= !literal;
        if (withComma.possible) {
            withComma.add(text.replace(',', '\0').replace('.', ',').replace('\0', '.'), false);
        }
    }

    private void addTime(String text) {
        times = times && TIME.matcher(text).matches();
        dates = dates && DATE.matcher(text).matches();
        timestamps = timestamps
                && (TIMESTAMP.matcher(text).matches() || DATE.matcher(text).matches());
        nanoseconds |= timestamps && NANOSECONDS.matcher(text).find();
        if (dayFirst || monthFirst) {
            Matcher date = LOCAL_DATE.matcher(text);
            boolean isDate = date.matches();
            dayFirst &= isDate && Integer.parseInt(date.group(3)) <= 12;
            monthFirst &= isDate && Integer.parseInt(date.group(1)) <= 12;
            if (isDate) {
                String time = date.group(4) == null
                        ? ""
                        : (date.group(6) == null ? " H:mm" : " h:mm")
                                + (date.group(5) == null ? "" : ":ss")
                                + (date.group(6) == null ? "" : " a");
                localPatterns.add("1" + date.group(2) + "2" + date.group(2) + "yyyy" + time);
            }
        }
    }

    /** For times that need no pattern. */
    Optional<SqlType> isoType() {
        if (times || dates) {
            return Optional.of(times ? SqlType.TIME : SqlType.DATE);
        }
        return timestamps ? Optional.of(SqlType.of(TypeKind.TIMESTAMP, nanoseconds ? 9 : 6)) : Optional.empty();
    }

    /** For dates that end in the year, and are all spelled alike. */
    Optional<String> localPattern(boolean startsWithDay) {
        return localPatterns.stream()
                .filter(pattern -> localPatterns.size() == 1 && (startsWithDay ? dayFirst : monthFirst))
                .map(pattern -> pattern.replace("1", startsWithDay ? "d" : "M").replace("2", startsWithDay ? "M" : "d"))
                .findFirst();
    }

    boolean isText() {
        return count > 0
                && !(withPoint.possible
                        || withComma.possible
                        || booleans
                        || times
                        || timestamps
                        || dayFirst
                        || monthFirst);
    }
}
