package io.pumphouse.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.app.MaskedLog;
import io.pumphouse.cli.console.Console;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;

class PumphouseTest {
    private static final Pattern WORD = Pattern.compile("'([^']*)'|\"([^\"]*)\"|\\S+");

    private static CommandLine commandLine() {
        PrintWriter unread = new PrintWriter(new StringWriter());
        return Pumphouse.commandLine(
                new Console(InputStream.nullInputStream(), unread, unread), MaskedLog.install("off"));
    }

    static List<String> commands() {
        return Stream.concat(Stream.of(""), commandLine().getSubcommands().keySet().stream())
                .toList();
    }

    private static String help(String command) {
        return Invocation.of((Object[]) (command + " --help").strip().split(" "))
                .exits(0)
                .out();
    }

    @ParameterizedTest
    @MethodSource("commands")
    void everyHelpHasExamplesThatParse(String command) {
        String help = help(command);
        List<String> examples = Pattern.compile("\\bpumphouse (" + command + "[^|>)#\\n]*)")
                .matcher(help.substring(help.indexOf("Examples:")))
                .results()
                .map(example -> example.group(1))
                .toList();

        assertThat(examples).isNotEmpty();
        for (String example : examples) {
            String[] words = WORD.matcher(example)
                    .results()
                    .map(word -> word.group().replaceAll("['\"]", ""))
                    .toArray(String[]::new);
            assertThat(commandLine().parseArgs(words).hasSubcommand())
                    .as(example)
                    .isTrue();
        }
    }

    @Test
    void theReferenceIsEveryCommandsHelp() throws IOException {
        Path page = Invocation.CHECKOUT.resolve("docs/cli/reference.md");
        String reference = commands().stream()
                .map(command -> "## " + (command.isEmpty() ? "pumphouse" : command) + "\n\n```text\n"
                        + help(command).replaceAll(" +\n", "\n") + "```\n")
                .collect(Collectors.joining(
                        "\n",
                        "# Command reference\n\nGenerated from `--help`. [The command](../cli.md) explains more.\n\n",
                        ""));
        if (Boolean.getBoolean("update")) {
            Files.writeString(page, reference);
        }

        assertThat(Files.readString(page))
                .as("run this test with -Dupdate=true to rewrite the page")
                .isEqualTo(reference);
    }

    @Test
    void completionOffersCommandsAndOptions(@TempDir Path root) throws Exception {
        Path script = Files.writeString(
                root.resolve("complete"),
                Invocation.of("completion", "kubectl").exits(0).out());

        assertThat(completed(script, "val")).containsExactly("validate", ":0");
        assertThat(completed(script, "test", "--ju")).containsExactly("--junit", ":0");
        assertThat(Invocation.of("completion", "zsh").exits(0).out())
                .contains("bashcompinit")
                .doesNotContain("echo :0");
    }

    private static List<String> completed(Path script, String... words) throws IOException {
        Process bash = new ProcessBuilder(Stream.concat(Stream.of("bash", script.toString()), Stream.of(words))
                        .toList())
                .redirectErrorStream(true)
                .start();
        return new String(bash.getInputStream().readAllBytes(), UTF_8).lines().toList();
    }

    @Test
    void misuseGetsAHintAndNoStackTrace() {
        assertThat(Invocation.of("valdate").exits(1).err()).contains("Did you mean", "validate");
        assertThat(Invocation.of("run").exits(1).errorLines()).hasSize(2).endsWith("See 'pumphouse run --help'.");
        assertThat(Invocation.of("validate", "-f", "-", "-n", "../x").exits(1).err())
                .contains("a namespace is");
        assertThat(Invocation.of("-n", "shop", "graph").exits(1).err()).contains("Options go after the command");
        assertThat(Invocation.of().exits(1).err()).contains("Usage:");
    }
}
