package io.pumphouse.cli;

import picocli.CommandLine.Option;

/** {@code -o}, for a command whose result is text for people or JSON for programs. */
final class OutputOption {
    private enum Form {
        TEXT,
        JSON
    }

    @Option(
            names = {"-o", "--output"},
            paramLabel = "FORM",
            description = "text, the default, or json.")
    private Form form = Form.TEXT;

    boolean json() {
        return form == Form.JSON;
    }
}
