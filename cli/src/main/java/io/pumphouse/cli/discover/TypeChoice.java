package io.pumphouse.cli.discover;

import io.pumphouse.model.type.Column;
import io.pumphouse.model.type.SqlType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Chooses the narrowest type that changes no value, and sets the options that it needs. In doubt it is VARCHAR, with a note. */
final class TypeChoice {
    private static final String MARK = "DECIMAL_SEPARATOR";
    private static final String SEPARATOR = "SEPARATOR";
    private static final String DATES = "DATE_FORMAT";
    private static final String TIMESTAMPS = "TIMESTAMP_FORMAT";
    private static final int MOST_ROW_FIELDS = 100;
    private static final Pattern NAMES_A_TIME = Pattern.compile(
            "(?i)(?!.*_(id|count)$)(.*[^a-z])?([a-z]*time(stamp)?|date|ts|at|created|updated)([^a-z].*)?");

    private final Probe probe;
    private final Draft draft;
    private final String mark;
    private final boolean semicolons;

    /** One stray column, of versions or of lists, must not make thousands of another's decimals. */
    private final boolean markIsSure;

    private final boolean hasIsoTimestamps;

    TypeChoice(Collection<Shape> columns, Probe probe, Draft draft) {
        this.probe = probe;
        this.draft = draft;
        List<Spellings> cells = columns.stream()
                .map(shape -> shape.scalars)
                .filter(scalars -> scalars.count > 0 && !scalars.typed)
                .toList();
        boolean onlyPoint = cells.stream().anyMatch(each -> each.withPoint.possible && !each.withComma.possible);
        boolean onlyComma = cells.stream().anyMatch(each -> each.withComma.possible && !each.withPoint.possible);
        mark = probe.option(MARK).orElse(onlyPoint ? "." : onlyComma ? "," : "");
        String separator = probe.option(SEPARATOR).orElse(draft.options.getOrDefault(SEPARATOR, ","));
        semicolons = separator.equals(";");
        markIsSure = probe.has(MARK) || (onlyPoint != onlyComma && (onlyPoint ? !semicolons : !separator.equals(",")));
        hasIsoTimestamps = cells.stream().anyMatch(each -> each.timestamps && !each.dates);
    }

    SqlType of(String name, Shape shape) {
        if (shape.kinds() != 1) {
            draft.notes.add(name + (shape.kinds() == 0 ? " has no value in the sample" : " has values of several kinds")
                    + ", so it is text.");
            return SqlType.VARCHAR;
        }
        if (shape.elements != null) {
            return SqlType.array(of("An element of " + name, shape.elements));
        }
        return shape.hasObjects ? object(name, shape) : scalar(name, shape.scalars);
    }

    private SqlType object(String name, Shape shape) {
        if (shape.fields.isEmpty()
                || shape.fields.size() > MOST_ROW_FIELDS
                || !shape.fields.keySet().stream().allMatch(ColumnNames::isLegal)) {
            return SqlType.map(SqlType.VARCHAR, SqlType.VARCHAR);
        }
        List<Column> fields = new ArrayList<>();
        shape.fields.forEach((field, values) -> fields.add(Column.nullable(field, of(name + "." + field, values))));
        return SqlType.row(fields);
    }

    private SqlType scalar(String name, Spellings values) {
        Numbers numbers = mark.equals(",") && !values.typed ? values.withComma : values.withPoint;
        if (values.booleans) {
            return SqlType.BOOLEAN;
        }
        Optional<String> unit = numbers.epochUnit();
        if (unit.isPresent()
                && NAMES_A_TIME
                        .matcher(name.replaceAll("([a-z])([A-Z])", "$1_$2"))
                        .matches()) {
            if (probe.option(TIMESTAMPS)
                    .map(String::strip)
                    .filter(unit.get()::equalsIgnoreCase)
                    .isPresent()) {
                return SqlType.TIMESTAMP;
            }
            draft.notes.add(name + " may be a time. If so, pass --option " + TIMESTAMPS + "=" + unit.get() + ".");
        }
        return numbers.possible ? number(name, numbers, values) : time(name, values);
    }

    private SqlType number(String name, Numbers numbers, Spellings values) {
        boolean eitherWay = values.withPoint.possible && values.withComma.possible && !markIsSure;
        if (eitherWay && (numbers.grouped || (semicolons && mark.isEmpty() && values.withComma.grouped))) {
            draft.notes.add("In " + name
                    + ", the mark may be of thousands or decimals, so it is text. To settle it, pass --option " + MARK
                    + "=. or " + MARK + "=,");
            return SqlType.VARCHAR;
        }
        SqlType type = numbers.type();
        if (!values.typed && (numbers.grouped || (mark.equals(",") && !type.equals(SqlType.BIGINT)))) {
            draft.propose(MARK, mark, probe);
        }
        return type;
    }

    private SqlType time(String name, Spellings values) {
        if (values.isoType().isPresent()) {
            return values.isoType().get();
        }
        Optional<String> dayFirst = values.localPattern(true);
        Optional<String> monthFirst = values.localPattern(false);
        if (dayFirst.isEmpty() && monthFirst.isEmpty()) {
            return SqlType.VARCHAR;
        }
        String pattern = dayFirst.or(() -> monthFirst).orElseThrow();
        boolean hasTime = pattern.contains(":");
        String option = hasTime ? TIMESTAMPS : DATES;
        if (dayFirst.isPresent() && monthFirst.isPresent() && !probe.has(option)) {
            draft.notes.add(name + " may have its day or its month first, so it is text. To settle it, pass --option '"
                    + option + "=" + dayFirst.get() + "' or '" + option + "=" + monthFirst.get() + "'.");
            return SqlType.VARCHAR;
        }
        if (!(hasTime && hasIsoTimestamps)) {
            draft.propose(option, pattern, probe);
        }
        return hasTime ? SqlType.TIMESTAMP : SqlType.DATE;
    }
}
