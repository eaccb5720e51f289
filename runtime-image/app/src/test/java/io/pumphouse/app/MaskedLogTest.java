package io.pumphouse.app;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.model.Json;
import io.pumphouse.model.QualifiedName;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.LogManager;
import java.util.logging.LogRecord;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class MaskedLogTest {
    @Test
    void anEntryNamesItsMemberOrElseItsRuntime() {
        MaskedLog log = new MaskedLog(true);
        log.belongsTo(new QualifiedName("shared", "default"));

        JsonLine member = read(log.format(new LogRecord(Level.WARNING, "writer/shop/to.db: it is down")));
        assertThat(member.level()).isEqualTo("WARN");
        assertThat(member.mdc())
                .isEqualTo(
                        Map.of("resource.kind", "SinkWriter", "resource.namespace", "shop", "resource.name", "to.db"));
        assertThat(read(log.format(new LogRecord(Level.INFO, "no file /data/pump/a/b")))
                        .mdc())
                .isEqualTo(Map.of(
                        "resource.kind", "PumpRuntime", "resource.namespace", "shared", "resource.name", "default"));
    }

    @Property(tries = 200, seed = "1")
    void anEntryIsOneLineOfJsonWithNoSpellingOfASecret(
            @ForAll @StringLength(min = 4, max = 12) @Chars({'Q', 'Z', '"', '\\', '\u00e9', '\u20ac'}) String secret,
            @ForAll @StringLength(max = 12) @Chars({'x', '"', '\n', '\r', '\u001b', '{'}) String rest) {
        MaskedLog log = new MaskedLog(true);
        log.hide(Stream.of(secret));
        LogRecord record = new LogRecord(Level.SEVERE, rest + " tried " + secret + " ");
        record.setThrown(new IOException("sent <" + new String(Json.write(secret), UTF_8) + ">"));

        String line = log.format(record);

        assertThat(line).hasLineCount(1).endsWith("\n");
        assertThat(read(line).message()).isEqualTo(rest + " tried *** ");
        assertThat(read(line).stackTrace()).containsPattern("sent <\"?\\*\\*\\*\"?>");
    }

    private static JsonLine read(String line) {
        return Json.read(line.getBytes(UTF_8), JsonLine.class);
    }

    @Test
    void aThreadsDeathIsToldEvenWhenTheLogIsOff() throws InterruptedException, IOException {
        PrintStream err = System.err;
        Thread.UncaughtExceptionHandler handler = Thread.getDefaultUncaughtExceptionHandler();
        ByteArrayOutputStream said = new ByteArrayOutputStream();
        try {
            System.setErr(new PrintStream(said, true, UTF_8));
            MaskedLog.install("off").hide(Stream.of("planted-secret"));
            Thread doomed = new Thread(
                    () -> {
                        throw new OutOfMemoryError("no room for planted-secret");
                    },
                    "doomed");
            doomed.start();
            doomed.join();
        } finally {
            System.setErr(err);
            Thread.setDefaultUncaughtExceptionHandler(handler);
            LogManager.getLogManager().readConfiguration();
        }
        assertThat(said.toString(UTF_8))
                .contains("doomed died", "OutOfMemoryError: no room for")
                .doesNotContain("planted-secret");
    }
}
