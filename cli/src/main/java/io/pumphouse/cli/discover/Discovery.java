package io.pumphouse.cli.discover;

import io.pumphouse.cli.console.CommandFailure;
import io.pumphouse.cli.console.Console;
import io.pumphouse.local.work.Troubles;
import io.pumphouse.model.catalog.Catalog;
import io.pumphouse.model.option.DatabaseOptions;
import io.pumphouse.model.plan.DriverJar;
import io.pumphouse.model.report.Trouble;
import io.pumphouse.model.type.Column;
import io.pumphouse.model.type.TypeKind;
import io.pumphouse.planner.api.Resources;
import io.pumphouse.spi.BadValueException;
import io.pumphouse.spi.Describing;
import io.pumphouse.spi.SelfDescribing;
import io.pumphouse.spi.TroubleException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Looks at a site, and writes the manifests that read it. */
public final class Discovery {
    private final Site site;
    private final Catalog catalog;
    private final Probe probe;
    private final Draft draft = new Draft();

    /** Takes servers, ConfigMaps and Secrets from {@code given}. It connects to nothing yet. */
    public Discovery(Site site, Resources given, Catalog catalog, List<DriverJar> drivers) {
        this.site = site;
        this.catalog = catalog;
        probe = new Probe(site, given, catalog, drivers);
    }

    public String manifests() {
        try {
            if (probe.connector() instanceof Describing database) {
                describe(database.describe(probe.context(List.of(), Recorder::new)));
            } else {
                sample();
            }
        } catch (IOException | UncheckedIOException | TroubleException | BadValueException e) {
            throw new CommandFailure(
                    Troubles.of(e, Trouble.Reason.OUTAGE, probe.mask).message());
        }
        if (draft.columns.stream().anyMatch(column -> column.type().scale() > 0)) {
            draft.notes.add("Digits beyond the scale of a DECIMAL are rounded.");
        }
        return new ManifestText(site, catalog).of(draft);
    }

    private void describe(Describing.Table table) {
        table.columns().forEach(column -> draft.adopt(column, probe));
        String tail = DatabaseOptions.QUERY_COLUMN.name();
        Optional<Column> key = draft.columns.stream()
                .filter(column -> table.key().equals(List.of(column.name())))
                .filter(column -> column.type().kind().isInteger())
                .findFirst();
        if (site.streamOptions().keySet().stream().anyMatch(tail::equalsIgnoreCase)) {
            draft.notes.add("It gives each new row, and no update.");
        } else if (key.isPresent()) {
            draft.options.put(tail, key.get().name());
            draft.notes.add("It gives each new row, if " + key.get().name()
                    + " only grows. For lookups or MERGE, replace " + tail + " with mode: Table.");
        } else {
            draft.isTable = true;
            draft.notes.add(
                    "It serves lookups and MERGE. To read new rows, replace mode with the option " + tail + ".");
        }
        draft.columns.stream()
                .filter(column -> !draft.isTable && column.type().kind() == TypeKind.TIMESTAMP)
                .findFirst()
                .ifPresent(time ->
                        draft.notes.add("If " + time.name() + " is when a row happened, make it the rowtime column."));
    }

    private void sample() throws IOException {
        Sample sample = Sample.of(probe);
        String format = probe.format == null ? Sniffer.format(sample) : probe.format;
        if (probe.format == null) {
            draft.options.put("PARSER", format.toLowerCase(Locale.ROOT));
        }
        Trial trial;
        if (format.equals("CSV") || format.equals("JSON")) {
            trial = new TextDiscovery(sample, format, probe, draft).run();
        } else if (!sample.ofMessages() && probe.as(format, Map.of()).format() instanceof SelfDescribing described) {
            trial = new SchemaDiscovery(format, probe, draft).run(described);
        } else {
            throw new CommandFailure("columns are found in CSV and JSON, and in files of Avro, Parquet and ORC; for "
                    + format + ", write them by hand");
        }
        trial.proposeRowtime(draft);
        draft.notes.add(0, "From " + Console.count(trial.good, "row") + ". Check each type against what may yet come.");
        if (trial.bad > 0) {
            draft.notes.add(
                    1,
                    "WARNING: " + Console.count(trial.bad, "record") + " would be dead letters"
                            + (sample.ofMessages() ? "." : ", the first at " + trial.firstBad + "."));
        }
    }
}
