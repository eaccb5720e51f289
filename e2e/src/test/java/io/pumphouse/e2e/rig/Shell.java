package io.pumphouse.e2e.rig;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Runs the programs that a user would type, from the project's root. */
public final class Shell {
    private static final Path ROOT = Path.of("..").toAbsolutePath().normalize();

    /** Standard error is part of the output. */
    public record Result(int status, String output) {
        public String orFail() {
            assertThat(status).as(output).isZero();
            return output;
        }
    }

    private Shell() {}

    public static Result run(String input, List<String> command) {
        try {
            Process process = new ProcessBuilder(command)
                    .directory(ROOT.toFile())
                    .redirectErrorStream(true)
                    .start();
            try (OutputStream in = process.getOutputStream()) {
                in.write(input.getBytes(UTF_8));
            }
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            return new Result(process.onExit().join().exitValue(), output);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Result run(String program, String input, String... arguments) {
        return run(
                input, Stream.concat(Stream.of(program), Stream.of(arguments)).toList());
    }

    public static String kubectl(String... arguments) {
        return run("kubectl", "", arguments).orFail();
    }

    /** Runs a command on the cluster's node. */
    public static String onNode(String... command) {
        return run(
                        "",
                        Stream.concat(Stream.of("e2e/local-cluster", "exec"), Stream.of(command))
                                .toList())
                .orFail();
    }
}
