package io.pumphouse.cli;

import static java.util.Objects.requireNonNull;

import io.pumphouse.cli.console.Console;
import io.pumphouse.cli.console.ExitCode;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Prints a script that completes commands and options, and starts no JVM to do it. */
@Command(
        name = "completion",
        description = "Prints a script that completes commands and options.",
        footer = {
            "  source <(pumphouse completion bash)",
            "  source <(pumphouse completion zsh)",
            "  pumphouse completion kubectl > ~/bin/kubectl_complete-pumphouse"
        })
final class CompletionCommand implements Callable<Integer> {
    /** kubectl passes the words typed so far, and reads a candidate a line and then a directive; 0 falls back to files. */
    private static final String FOR_KUBECTL = """
            COMP_WORDS=(pumphouse "$@")
            COMP_CWORD=$#
            COMP_LINE=${COMP_WORDS[*]}
            _complete_pumphouse 2>/dev/null
            ((${#COMPREPLY[@]})) && printf '%s\\n' "${COMPREPLY[@]% }"
            echo :0
            """;

    private enum Shell {
        BASH,
        ZSH,
        KUBECTL
    }

    private final Console console;

    @Spec
    private @Nullable CommandSpec spec;

    @Parameters(
            paramLabel = "SHELL",
            description = "bash, zsh, or kubectl for the plugin: make that file executable, on the PATH.")
    private Shell shell = Shell.BASH;

    CompletionCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        String script =
                AutoComplete.bash("pumphouse", requireNonNull(spec).root().commandLine());
        console.out().println(shell == Shell.KUBECTL ? script + FOR_KUBECTL : script);
        return ExitCode.OK;
    }
}
