package io.pumphouse.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pumphouse.cli.console.CommandFailure;
import io.pumphouse.cli.console.Console;
import io.pumphouse.cli.console.ExitCode;
import io.pumphouse.cli.manifest.Finding;
import io.pumphouse.cli.manifest.Manifests;
import io.pumphouse.crds.Api;
import io.pumphouse.importer.Imported;
import io.pumphouse.importer.Importer;
import io.pumphouse.importer.manifest.Origin;
import io.pumphouse.importer.script.Dialect;
import io.pumphouse.importer.script.Limits;
import io.pumphouse.importer.script.Note;
import io.pumphouse.importer.script.Place;
import io.pumphouse.importer.script.Script;
import io.pumphouse.importer.script.TooLarge;
import io.pumphouse.model.catalog.Catalog;
import io.pumphouse.planner.Planner;
import io.pumphouse.planner.api.Accepted;
import io.pumphouse.planner.api.PlanningMode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Converts scripts, validates the result, and reports both at the scripts' own lines. */
@Command(
        name = "import",
        description = {
            "Turns SQLstream, Kinesis Data Analytics or SpringQL scripts into manifests on standard output.",
            "Exits with 2 if something was left out, guessed or not valid, and with 1 if nothing was written."
        },
        footer = {
            "  pumphouse import app.sql > app.yaml",
            "  pumphouse import --dialect kinesis -n shop input.sql app.sql"
        })
final class ImportCommand implements Callable<Integer> {
    private static final Path STANDARD_INPUT = Path.of("-");

    private final Console console;

    @Parameters(
            arity = "1..*",
            paramLabel = "SCRIPT",
            description = "Files in the order in which they were run, or - for standard input.")
    private List<Path> paths = new ArrayList<>();

    @Option(
            names = "--dialect",
            paramLabel = "NAME",
            description = "sqlstream, kinesis or springql. Default: detected in each script.")
    private @Nullable Dialect dialect;

    @Option(
            names = {"-n", "--namespace"},
            paramLabel = "NAME",
            converter = NamespaceName.class,
            description = "The namespace of objects that are in no schema.")
    private @Nullable String namespace;

    ImportCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        Catalog catalog = Catalog.bundled();
        List<Note> notes = new ArrayList<>();
        List<Script> scripts = read(notes);
        Imported imported;
        try {
            imported = new Importer(catalog).run(scripts, new Importer.Settings(dialect, namespace));
        } catch (TooLarge e) {
            throw new CommandFailure(String.valueOf(e.getMessage()));
        }
        notes.addAll(imported.notes());
        if (holdsResources(imported)) {
            notes.addAll(validate(imported, catalog));
        }
        List<String> files = scripts.stream().map(Script::file).toList();
        notes.sort(Comparator.comparingInt(
                        (Note note) -> files.indexOf(note.place().file()))
                .thenComparingInt(note -> note.place().line()));
        for (Note note : notes) {
            console.tell(note);
            note.example().forEach(console::tell);
        }
        if (!holdsResources(imported)) {
            throw new CommandFailure("the scripts leave no server, stream or pump to import");
        }
        console.out().print(imported.yaml());
        console.out().flush();
        return notes.stream().anyMatch(Note::isError) ? ExitCode.INCOMPLETE : ExitCode.OK;
    }

    /** Namespaces alone are nothing to apply. */
    private static boolean holdsResources(Imported imported) {
        return imported.yaml().lines().anyMatch(line -> line.startsWith("apiVersion: " + Api.GROUP));
    }

    private List<Script> read(List<Note> notes) throws IOException {
        List<Script> scripts = new ArrayList<>();
        int room = Limits.SCRIPT_BYTES;
        for (Path path : paths) {
            if (Files.isDirectory(path)) {
                throw new CommandFailure(path + " is a folder; name its scripts, in the order in which they were run");
            }
            byte[] bytes;
            try (InputStream in = path.equals(STANDARD_INPUT) ? console.in() : Files.newInputStream(path)) {
                bytes = in.readNBytes(room + 1);
            }
            room -= bytes.length;
            if (room < 0) {
                throw new CommandFailure(
                        "the scripts are over " + Limits.SCRIPT_BYTES / (1024 * 1024) + " MiB; import fewer at a time");
            }
            Script script =
                    new Script(path.equals(STANDARD_INPUT) ? "<stdin>" : path.toString(), new String(bytes, UTF_8));
            int damage = script.text().indexOf('\uFFFD');
            if (damage >= 0) {
                int line = (int) script.text().substring(0, damage + 1).lines().count();
                String message = "bytes that are not UTF-8 are replaced, here and below; save the file as UTF-8";
                notes.add(new Note(new Place(script.file(), line), false, message, List.of()));
            }
            scripts.add(script);
        }
        return scripts;
    }

    /** What {@code validate} would refuse, unless a note has already said why. */
    private static List<Note> validate(Imported imported, Catalog catalog) {
        InputStream yaml = new ByteArrayInputStream(imported.yaml().getBytes(UTF_8));
        Manifests manifests = Manifests.read(List.of(STANDARD_INPUT), yaml, "default", false);
        List<Note> notes = new ArrayList<>();
        for (Finding finding : manifests.findings(
                new Planner(catalog, PlanningMode.OFFLINE).plan(manifests.resources(), Accepted.NONE, Instant.now()))) {
            List<Origin> origins = imported.origins();
            if (finding.isError() && !origins.isEmpty()) {
                Origin origin = origins.get(Math.min(Math.max(finding.line(), 1), origins.size()) - 1);
                if (!origin.isExplained()) {
                    String subject = finding.subject().isEmpty() ? "the result" : finding.subject();
                    notes.add(
                            new Note(origin.place(), true, subject + " is not valid: " + finding.message(), List.of()));
                }
            }
        }
        return notes;
    }
}
