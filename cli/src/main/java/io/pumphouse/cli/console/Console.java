package io.pumphouse.cli.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pumphouse.model.Json;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.util.Locale;

/**
 * The standard streams of a command. Results go to {@code out}, and everything else to {@code err}.
 *
 * @param bytes standard output too, for results that need not be text, and whose loss must be noticed
 */
public record Console(InputStream in, PrintWriter out, PrintWriter err, OutputStream bytes) {
    /** For a command that prints only text. */
    public Console(InputStream in, PrintWriter out, PrintWriter err) {
        this(in, out, err, OutputStream.nullOutputStream());
    }

    public static Console ofProcess() {
        return new Console(
                System.in,
                new PrintWriter(System.out, true, UTF_8),
                new PrintWriter(System.err, true, UTF_8),
                new FileOutputStream(FileDescriptor.out));
    }

    /** One line on standard error, whatever the text holds. */
    public void tell(Object line) {
        err.println(TerminalText.of(line.toString()));
    }

    /** One line of JSON on standard output. */
    public void json(Object value) {
        out.println(TerminalText.of(new String(Json.write(value), UTF_8)));
    }

    public static String count(long number, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : "s");
    }
}
