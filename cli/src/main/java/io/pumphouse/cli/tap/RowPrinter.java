package io.pumphouse.cli.tap;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pumphouse.cli.console.Console;
import io.pumphouse.cli.console.TerminalText;
import io.pumphouse.cli.console.TextTable;
import io.pumphouse.model.Json;
import io.pumphouse.model.report.TapPage;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** Prints tapped rows as a table that grows, or as a JSON object a line. */
public final class RowPrinter {
    private static final int WIDEST_CELL = 80;
    private static final String ROWTIME = "ROWTIME";
    private static final DateTimeFormatter MILLIS =
            new DateTimeFormatterBuilder().appendInstant(3).toFormatter(Locale.ROOT);

    private final Console console;
    private final boolean json;
    private TextTable table = new TextTable();
    private List<String> heading = List.of();

    public RowPrinter(Console console, boolean json) {
        this.console = console;
        this.json = json;
    }

    void print(List<String> columns, List<TapPage.Row> rows) {
        if (json) {
            rows.forEach(row -> console.out().println(TerminalText.of(object(columns, row))));
            return;
        }
        List<String> names = Stream.concat(Stream.of(ROWTIME), columns.stream()).toList();
        if (!names.equals(heading) && !rows.isEmpty()) {
            heading = names;
            table = new TextTable().add(names);
        }
        for (TapPage.Row row : rows) {
            table.add(Stream.concat(
                            Stream.of(MILLIS.format(time(row))),
                            row.values().stream().map(RowPrinter::cell))
                    .toList());
        }
        table.print(console.out());
    }

    private static String object(List<String> columns, TapPage.Row row) {
        StringJoiner object = new StringJoiner(",", "{", "}");
        if (!columns.contains(ROWTIME)) {
            object.add(quoted(ROWTIME) + ":" + quoted(time(row).toString()));
        }
        for (int i = 0; i < columns.size(); i++) {
            object.add(quoted(columns.get(i)) + ":" + row.values().get(i));
        }
        return object.toString();
    }

    private static String cell(String value) {
        String text = value.startsWith("\"")
                ? Json.read(value.getBytes(UTF_8), String.class)
                : value.equals("null") ? "NULL" : value;
        return text.length() <= WIDEST_CELL ? text : text.substring(0, WIDEST_CELL - 3) + "...";
    }

    private static Instant time(TapPage.Row row) {
        return Instant.EPOCH.plus(row.rowtimeMicros(), ChronoUnit.MICROS);
    }

    private static String quoted(String text) {
        return new String(Json.write(text), UTF_8);
    }
}
