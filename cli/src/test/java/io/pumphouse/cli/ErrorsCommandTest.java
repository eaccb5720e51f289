package io.pumphouse.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.model.Json;
import io.pumphouse.model.report.DeadLetter;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ErrorsCommandTest {
    private Workspace work;

    @BeforeEach
    void makeDeadLetters(@TempDir Path root) throws IOException {
        work = new Workspace(root)
                .pump(Workspace.COPY)
                .append("00:01,Oslo,5", "00:02,Reykjavik,7", "00:03,Rome,\u001b[2J");
        work.resume().exits(3);
    }

    @Test
    void listsThemSafelyAndPurgesThem() {
        assertThat(work.errors("move").exits(0).out())
                .contains("#1  ", "orders.csv line 2", "> 2026-01-01 00:00:02,Reykjavik,7", "Rome,\\u001b[2J")
                .doesNotContain("\u001b");

        Invocation first =
                work.errors("pump/move", "-o", "json", "--limit", "1").exits(0);
        assertThat(Json.read(first.out().getBytes(UTF_8), DeadLetter.class).raw())
                .asString(UTF_8)
                .endsWith("Reykjavik,7");
        assertThat(first.err()).contains("There are more");

        assertThat(work.errors("move", "purge").exits(0).out()).isEqualTo("2 dead letters purged\n");
        assertThat(work.errors("move")).isEqualTo(new Invocation(0, "", "There are no dead letters.\n"));
    }

    @Test
    void aReplayRunsTheMendedManifestsAndKeepsWhatIsStillBad() throws IOException {
        work.edit("VARCHAR(5)", "VARCHAR(20)");

        assertThat(work.errors("replay", "move").exits(3).out())
                .isEqualTo("1 dead letter replayed; 1 still bad, and kept\n");
        assertThat(work.results()).containsExactlyInAnyOrder("Oslo,5", "Reykjavik,7");
        assertThat(work.errors("move").out()).contains("Rome").doesNotContain("Reykjavik");
    }

    @Test
    void saysWhatIsWrongWithARequest() {
        assertThat(work.errors("writer/move").exits(1).err()).contains("no SinkWriter move", "Pump default/move");
        assertThat(work.errors("erase", "move").exits(1).err()).contains("replay or purge");
        assertThat(work.errors("move", "--context", "live").exits(1).err()).contains("--context without it");
        assertThat(Invocation.of("errors", "move", "--state", work.root())
                        .exits(1)
                        .err())
                .contains("holds no state");
    }
}
