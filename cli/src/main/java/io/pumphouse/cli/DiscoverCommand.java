package io.pumphouse.cli;

import static java.util.Objects.requireNonNull;

import io.pumphouse.cli.console.CommandFailure;
import io.pumphouse.cli.console.Console;
import io.pumphouse.cli.console.ExitCode;
import io.pumphouse.cli.discover.Discovery;
import io.pumphouse.cli.discover.Site;
import io.pumphouse.cli.manifest.Manifests;
import io.pumphouse.cli.run.Job;
import io.pumphouse.crds.ForeignServerSpec;
import io.pumphouse.model.catalog.Catalog;
import io.pumphouse.model.plan.DriverJar;
import io.pumphouse.planner.api.Resources;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Prints a ForeignStream for data that exists. */
@Command(
        name = "discover",
        customSynopsis = "pumphouse discover (FILE | --topic NAME | --table NAME) [OPTIONS]",
        description = {
            "Prints a ForeignStream for a sample file, a Kafka topic or a database's table.",
            "It only reads, joins no consumer group, and prints no password."
        },
        footer = {
            "  pumphouse discover samples/orders/in/orders.csv",
            "  pumphouse discover --topic orders --option SEED_BROKERS=localhost:9092",
            "  pumphouse discover --table customers --server shop -f servers.yaml"
        })
final class DiscoverCommand implements Callable<Integer> {
    private final Console console;

    @Parameters(
            arity = "0..1",
            paramLabel = "FILE",
            description = "CSV, JSON, Avro, Parquet or ORC; it may be packed as .gz or .zst.")
    private @Nullable Path file;

    @Option(names = "--topic", paramLabel = "NAME", description = "A topic of CSV or JSON.")
    private @Nullable String topic;

    @Option(names = "--table", paramLabel = "NAME", description = "A table or a view.")
    private @Nullable String table;

    @Option(
            names = {"-f", "--filename"},
            paramLabel = "PATH",
            description = "Manifests with the server and its Secrets; - is standard input. May be repeated.")
    private List<Path> manifests = new ArrayList<>();

    @Option(
            names = "--server",
            paramLabel = "NAME",
            description = "A ForeignServer of those. Default: the only one that fits; with no -f, a new one.")
    private @Nullable String server;

    @Option(
            names = "--option",
            paramLabel = "NAME=VALUE",
            description = "An option of the connector or the format. May be repeated.")
    private List<String> options = new ArrayList<>();

    @Option(
            names = "--name",
            paramLabel = "NAME",
            description = "The stream's. Default: from the file, topic or table.")
    private @Nullable String name;

    @Option(
            names = {"-n", "--namespace"},
            paramLabel = "NAME",
            converter = NamespaceName.class,
            description = "That of the stream, and of resources that name none. Default: default.")
    private String namespace = "default";

    @Option(names = "--driver-jar", paramLabel = "JAR", description = "A JDBC driver. May be repeated.")
    private List<Path> driverJars = new ArrayList<>();

    DiscoverCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        if (Stream.of(file, topic, table).filter(Objects::nonNull).count() != 1) {
            throw new CommandFailure("give one of a file, --topic and --table");
        }
        if (name != null && !name.matches("[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?")) {
            throw new CommandFailure("--name may have lower-case letters, digits and -");
        }
        Catalog catalog = Catalog.bundled();
        Resources given = given();
        Site site = site(given, catalog);
        List<DriverJar> drivers = Job.of(List.of(), namespace, false, Path.of(""))
                .withDrivers(driverJars)
                .pinnedDrivers();
        console.out().print(new Discovery(name == null ? site : site.named(name), given, catalog, drivers).manifests());
        console.out().flush();
        return ExitCode.OK;
    }

    private Resources given() {
        if (manifests.isEmpty()) {
            return Resources.of(List.of());
        }
        Manifests read = Manifests.read(manifests, console.in(), namespace, false);
        if (!read.isWellFormed()) {
            throw new CommandFailure("the manifests have errors; 'pumphouse validate' lists them");
        }
        return read.resources();
    }

    private Site site(Resources given, Catalog catalog) {
        if (file != null) {
            if (server != null || !manifests.isEmpty()) {
                throw new CommandFailure("-f and --server go with --topic or --table");
            }
            return Site.file(file, namespace, options());
        }
        if (manifests.isEmpty() && options.isEmpty()) {
            throw new CommandFailure("say where it is, with -f and its ForeignServer, or with --option "
                    + (topic == null ? "URL=jdbc:..." : "SEED_BROKERS=HOST:PORT"));
        }
        String connector = topic == null ? "jdbc" : "kafka";
        String chosen = server != null || manifests.isEmpty() ? server : onlyServer(given, connector, catalog);
        return topic == null
                ? Site.remote(connector, "TABLE_NAME", requireNonNull(table), namespace, chosen, options())
                : Site.remote(connector, "TOPIC", topic, namespace, chosen, options());
    }

    private String onlyServer(Resources given, String connector, Catalog catalog) {
        List<String> fit = given.declared().values().stream()
                .filter(resource -> resource.getSpec() instanceof ForeignServerSpec spec
                        && catalog.connector(String.valueOf(spec.type())).equals(catalog.connector(connector)))
                .map(Resources::nameOf)
                .map(found -> found.namespace().equals(namespace) ? found.name() : found.toString())
                .toList();
        if (fit.size() != 1) {
            throw new CommandFailure(
                    fit.isEmpty()
                            ? "the manifests hold no ForeignServer of type " + connector
                            : "say with --server which of " + String.join(", ", fit));
        }
        return fit.get(0);
    }

    /** Split here, since the parser's complaint would quote what may be a password. */
    private Map<String, String> options() {
        Map<String, String> split = new LinkedHashMap<>();
        for (String option : options) {
            String[] parts = option.split("=", 2);
            if (parts.length < 2 || parts[0].isBlank()) {
                throw new CommandFailure("write each --option as NAME=VALUE");
            }
            split.put(parts[0], parts[1]);
        }
        return split;
    }
}
