package io.pumphouse.testkit;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Starts the programs of the JDK that runs the test, with their output in a log. */
public final class JdkTool {
    private JdkTool() {}

    public static Process start(String tool, List<String> arguments, Path log) throws IOException {
        List<String> command = new ArrayList<>(arguments);
        command.add(0, Path.of(System.getProperty("java.home"), "bin", tool).toString());
        return new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()))
                .start();
    }

    public static void run(String tool, List<String> arguments, Path log) throws IOException {
        if (start(tool, arguments, log).onExit().join().exitValue() != 0) {
            throw new IOException(tool + " failed:\n" + Files.readString(log));
        }
    }
}
