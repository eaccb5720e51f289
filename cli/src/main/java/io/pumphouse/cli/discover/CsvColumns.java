package io.pumphouse.cli.discover;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.pumphouse.cli.console.CommandFailure;
import io.pumphouse.model.option.OptionText;
import io.pumphouse.model.type.Column;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.spi.Field;
import io.pumphouse.spi.batch.Vector;
import io.pumphouse.spi.value.ValueText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds the separator, the header and the values of CSV. The format's own parser cuts the cells. */
final class CsvColumns {
    private static final String FORMAT = "CSV";
    private static final String SEPARATOR = "SEPARATOR";
    private static final String SKIP_HEADER = "SKIP_HEADER";
    private static final List<String> USUAL_SEPARATORS = List.of(",", ";", "\t", "|");
    private static final Pattern QUOTED = Pattern.compile("\"[^\"]*+\"");
    private static final int MOST_TITLE_ROWS = 20;
    private static final int MOST_COLUMNS = 1000;

    private record Layout(String separator, int width, int rows, boolean startsWithNames) {}

    private final Sample sample;
    private final Probe probe;
    private final Draft draft;

    CsvColumns(Sample sample, Probe probe, Draft draft) {
        this.sample = sample;
        this.probe = probe;
        this.draft = draft;
    }

    /** By the name that each column is to have. */
    Map<String, Shape> find() {
        Layout layout = layout();
        if (!layout.separator.equals(",")) {
            draft.propose(SEPARATOR, layout.separator.replace("\t", "\\t"), probe);
        }
        List<List<String>> top = top(layout.separator, layout.width);
        int header = headerAmong(top);
        List<Shape> shapes = Stream.generate(Shape::new).limit(layout.width).toList();
        int[] seen = {0};
        cells(sample, layout.separator, layout.width, row -> {
            if (seen[0]++ > header && (header < 0 || !row.equals(top.get(header)))) {
                IntStream.range(0, row.size())
                        .forEach(i -> shapes.get(i).scalars.addCell(row.get(i)));
            }
        });
        if (header < 0) {
            draft.notes.add("No header was found. If the first row is one, pass --option " + SKIP_HEADER + "=true.");
            return named(
                    IntStream.range(0, layout.width)
                            .mapToObj(i -> "column_" + (i + 1))
                            .toList(),
                    shapes);
        }
        if (!probe.has(SKIP_HEADER) && shapes.stream().allMatch(shape -> shape.scalars.isText())) {
            draft.notes.add(
                    "The first row is taken for a header. If it is data, pass --option " + SKIP_HEADER + "=false.");
        }
        return named(names(top.get(header), shapes), shapes);
    }

    /** The one that most rows have. Any separator gives a file one column, so that counts only where no other fits. */
    private Layout layout() {
        String text = QUOTED.matcher(sample.start()
                        .pieces()
                        .map(piece -> new String(piece, ISO_8859_1))
                        .collect(Collectors.joining("\n")))
                .replaceAll("");
        List<Layout> layouts = new ArrayList<>();
        for (String separator : probe.option(SEPARATOR)
                .map(given -> List.of(OptionText.unescape(given)))
                .orElse(USUAL_SEPARATORS)) {
            text.lines()
                    .limit(2L * MOST_TITLE_ROWS)
                    .map(line -> line.split(Pattern.quote(separator), -1).length)
                    .distinct()
                    .filter(width -> width <= MOST_COLUMNS)
                    .forEach(width -> layouts.add(tried(separator, width)));
        }
        int lines = layouts.stream().mapToInt(Layout::rows).max().orElse(0);
        if (lines == 0) {
            throw new CommandFailure("no row of it can be read as CSV of at most " + MOST_COLUMNS + " columns");
        }
        return Collections.max(
                layouts,
                Comparator.comparing((Layout layout) ->
                                layout.width > 1 && (layout.rows > 1 || lines <= 3) && layout.startsWithNames)
                        .thenComparing(layout -> layout.width > 1 && 10 * layout.rows >= 9 * lines)
                        .thenComparingInt(Layout::rows)
                        .thenComparingInt(Layout::width));
    }

    private Layout tried(String separator, int width) {
        int[] rows = {0};
        cells(sample.start(), separator, width, row -> rows[0]++);
        return new Layout(separator, width, rows[0], headerAmong(top(separator, width)) >= 0);
    }

    private List<List<String>> top(String separator, int width) {
        List<List<String>> top = new ArrayList<>();
        cells(sample.start(), separator, width, row -> {
            if (top.size() <= MOST_TITLE_ROWS) {
                top.add(row);
            }
        });
        return top;
    }

    /** The rows that have this many cells. */
    private void cells(Sample from, String separator, int width, Consumer<List<String>> taker) {
        List<Column> columns = IntStream.range(0, width)
                .mapToObj(i -> Column.nullable("cell" + i, SqlType.VARCHAR))
                .toList();
        Map<String, String> options = new HashMap<>(draft.options);
        options.put(SEPARATOR, separator.replace("\t", "\\t"));
        options.put(SKIP_HEADER, "false");
        from.parse(probe.parser(FORMAT, options, Field.all(columns)), columns, (split, rows) -> {
            for (int row = 0; row < rows.size(); row++) {
                List<String> cells = new ArrayList<>(width);
                for (Vector cell : rows.columns) {
                    cells.add(cell.nulls[row] ? "" : ValueText.display(cell, row));
                }
                taker.accept(cells);
            }
        });
    }

    /** A spreadsheet pads a title to the full width, so the header is sought in the first row that is nearly full. */
    private int headerAmong(List<List<String>> top) {
        Optional<Boolean> told = probe.option(SKIP_HEADER).map(Boolean::parseBoolean);
        long fullest = top.stream().mapToLong(CsvColumns::filled).max().orElse(0);
        for (int i = 0; i < top.size() && told.orElse(!sample.ofMessages()); i++) {
            List<String> row = top.get(i);
            boolean full = filled(row) == fullest;
            boolean names = row.stream().allMatch(CsvColumns::couldBeName);
            if (full || (names && filled(row) > 1 && 2 * filled(row) > fullest)) {
                return names || told.isPresent() ? i : -1;
            }
        }
        return -1;
    }

    private static long filled(List<String> row) {
        return row.stream().filter(cell -> !cell.isBlank()).count();
    }

    private static boolean couldBeName(String cell) {
        Spellings spellings = new Spellings();
        spellings.addCell(cell);
        return spellings.count == 0 || (spellings.isText() && !cell.matches("[\\d\\s+()-]+"));
    }

    /** The parser matches a name whatever its spacing. If one cannot be matched at all, cells are read by position. */
    private List<String> names(List<String> header, List<Shape> shapes) {
        List<String> typed = header.stream().map(String::strip).toList();
        List<String> joined = typed.stream()
                .map(name -> name.replaceAll("[\\h\\v-]+", "_").replaceFirst("^#_?", ""))
                .toList();
        List<String> names = new ArrayList<>();
        for (int i = 0; i < typed.size(); i++) {
            String loose = joined.get(i).replace("_", "");
            boolean alone = joined.stream()
                            .filter(other -> other.replace("_", "").equalsIgnoreCase(loose))
                            .count()
                    == 1;
            String name = alone && ColumnNames.isLegal(joined.get(i)) ? joined.get(i) : typed.get(i);
            if (!name.isEmpty() && (!ColumnNames.isLegal(name) || probe.isTaken(name) || names.contains(name))) {
                name = ColumnNames.substitute(
                        name, i, Stream.concat(joined.stream(), names.stream()).toList());
                draft.options.put(SKIP_HEADER, "true");
                draft.notes.add("Cell " + (i + 1) + " of the header cannot name a column. It is " + name
                        + ", and cells are read by position.");
            }
            names.add(name);
        }
        for (int i = 0; i < names.size(); i++) {
            if (names.get(i).isEmpty() && draft.options.containsKey(SKIP_HEADER)) {
                names.set(i, ColumnNames.substitute("", i, names));
            } else if (names.get(i).isEmpty() && shapes.get(i).scalars.count > 0) {
                draft.notes.add("Cell " + (i + 1) + " has no name in the header, so it is left out.");
            }
        }
        return names;
    }

    private static Map<String, Shape> named(List<String> names, List<Shape> shapes) {
        Map<String, Shape> columns = new LinkedHashMap<>();
        IntStream.range(0, names.size()).forEach(i -> columns.put(names.get(i), shapes.get(i)));
        columns.remove("");
        return columns;
    }
}
