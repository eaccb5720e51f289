package io.pumphouse.cli.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ProgressTest {
    private final StringWriter err = new StringWriter();
    private final Console console =
            new Console(InputStream.nullInputStream(), new PrintWriter(new StringWriter()), new PrintWriter(err));

    @Test
    void aLogGetsALineNowAndThenIfThereIsNews() {
        try (Progress progress = new Progress(console, false)) {
            IntStream.range(0, 130)
                    .forEach(second -> progress.update(Duration.ofSeconds(second), () -> "at " + Math.min(second, 60)));
        }

        assertThat(err.toString().lines()).containsExactly("at 30", "at 60");
    }

    @Test
    void aTerminalsLineMakesWayForOthersAndLeavesNothing() {
        try (Progress progress = new Progress(console, true)) {
            progress.update(Duration.ofMillis(900), () -> "too soon");
            progress.update(Duration.ofSeconds(1), () -> "one");
            progress.tell("news");
            progress.update(Duration.ofSeconds(2), () -> "two");
        }

        assertThat(err.toString().replace("\r\033[K", "<")).isEqualTo("<one<news\n<two<");
    }
}
