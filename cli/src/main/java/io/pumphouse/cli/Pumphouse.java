package io.pumphouse.cli;

import static java.util.Objects.requireNonNull;

import io.pumphouse.app.MaskedLog;
import io.pumphouse.cli.console.CommandFailure;
import io.pumphouse.cli.console.Console;
import io.pumphouse.cli.console.ExitCode;
import io.pumphouse.spi.TroubleException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The entry point: chooses the command, and turns whatever ends it into a message and an exit code. */
@Command(
        name = "pumphouse",
        scope = ScopeType.INHERIT,
        mixinStandardHelpOptions = true,
        versionProvider = Pumphouse.Version.class,
        sortOptions = false,
        sortSynopsis = false,
        usageHelpWidth = 100,
        description = "Checks and runs streaming SQL pipelines that are written as Kubernetes resources.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  pumphouse validate -f samples/orders",
            "  pumphouse run -f samples/orders --data samples/orders --once",
            "  pumphouse errors count-orders -n shop"
        })
public final class Pumphouse {
    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"pumphouse " + Pumphouse.class.getPackage().getImplementationVersion()};
        }
    }

    private Pumphouse() {}

    public static void main(String[] args) {
        System.exit(execute(Console.ofProcess(), args));
    }

    static int execute(Console console, String... args) {
        MaskedLog log = MaskedLog.install(System.getenv().getOrDefault("PUMPHOUSE_LOG_LEVEL", "off"));
        return commandLine(console, log, args).execute(args);
    }

    static CommandLine commandLine(Console console, MaskedLog log, String... args) {
        Map<String, Supplier<Object>> commands = commands(console, log);
        // Reading a command's options takes time, so the others are left out once one is named.
        if (args.length > 0 && commands.containsKey(args[0]) && !args[0].equals("completion")) {
            commands.keySet().retainAll(Set.of(args[0]));
        }
        CommandLine line = new CommandLine(new Pumphouse());
        commands.forEach((name, command) -> line.addSubcommand(name, command.get()));
        return line.setOut(console.out())
                .setErr(console.err())
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler((misuse, unused) -> explain(misuse, console))
                .setExecutionExceptionHandler((failure, command, parsed) -> explain(failure, console));
    }

    private static Map<String, Supplier<Object>> commands(Console console, MaskedLog log) {
        Map<String, Supplier<Object>> commands = new LinkedHashMap<>();
        commands.put("discover", () -> new DiscoverCommand(console));
        commands.put("validate", () -> new ValidateCommand(console));
        commands.put("explain", () -> new ExplainCommand(console));
        commands.put("test", () -> new TestCommand(console));
        commands.put("run", () -> new RunCommand(console, log));
        commands.put("import", () -> new ImportCommand(console));
        commands.put("status", () -> new StatusCommand(console));
        commands.put("graph", () -> new GraphCommand(console));
        commands.put("start", () -> new SwitchCommand.Start(console));
        commands.put("stop", () -> new SwitchCommand.Stop(console));
        commands.put("tap", () -> new TapCommand(console));
        commands.put("errors", () -> new ErrorsCommand(console, log));
        commands.put("pop", () -> new PopCommand(console, log));
        commands.put("agent", () -> new AgentCommand(console, log));
        commands.put("functions", () -> new FunctionsCommand(console));
        commands.put("completion", () -> new CompletionCommand(console));
        return commands;
    }

    private static int explain(Exception failure, Console console) {
        if (failure instanceof ParameterException misuse) {
            CommandLine command = misuse.getCommandLine();
            console.tell("pumphouse: " + misuse.getMessage());
            if (command.getParseResult() != null
                    && command.getParseResult().originalArgs().isEmpty()) {
                command.usage(console.err());
            } else if (command.getParent() == null
                    && misuse instanceof UnmatchedArgumentException unmatched
                    && unmatched.isUnknownOption()) {
                // kubectl takes its own flags on either side of its command.
                console.tell("Options go after the command, as in 'pumphouse status -n shop'. See 'pumphouse --help'.");
            } else if (!UnmatchedArgumentException.printSuggestions(misuse, console.err())) {
                console.tell("See '" + command.getCommandSpec().qualifiedName() + " --help'.");
            }
        } else if (failure instanceof CommandFailure || failure instanceof TroubleException) {
            console.tell("pumphouse: " + failure.getMessage());
        } else if (failure instanceof UncheckedIOException wrapper) {
            console.tell("pumphouse: " + CommandFailure.describe(requireNonNull(wrapper.getCause())));
        } else if (failure instanceof IOException io) {
            console.tell("pumphouse: " + CommandFailure.describe(io));
        } else {
            // The message is left out, since nothing is known of what it quotes.
            console.tell("pumphouse: this is a fault in Pumphouse; please report it: "
                    + failure.getClass().getName());
            Stream.of(failure.getStackTrace()).limit(12).forEach(frame -> console.tell("  at " + frame));
        }
        return ExitCode.FAILED;
    }
}
