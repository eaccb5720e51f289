package io.pumphouse.local.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pumphouse.model.MemberId;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Comparator;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Against the real RocksDB. */
class VolumeTest {
    private static final MemberId PUMP = MemberId.pump("ns", "p");

    @TempDir
    Path directory;

    private Volume open() {
        return Volume.open(directory, new LocalDisk(true), null);
    }

    @BeforeEach
    void storeSomeCheckpoints() {
        try (Volume volume = open()) {
            for (int i = 0; i < 50; i++) {
                volume.members().edit(PUMP, (state, changes) -> state.rowsIn++);
            }
        }
    }

    private Path file(String suffix) throws IOException {
        try (Stream<Path> files = Files.list(directory.resolve("store"))) {
            return files.filter(file -> file.toString().endsWith(suffix))
                    .max(Comparator.naturalOrder())
                    .orElseThrow();
        }
    }

    private String lost() {
        try (Volume volume = open()) {
            return volume.members().load(PUMP).orElseThrow().lost;
        }
    }

    private static void flipAByte(Path file, int at) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        bytes[at] ^= 1;
        Files.write(file, bytes);
    }

    @Test
    void intactStateOpensAgainAndAgain() {
        assertThat(lost()).isNull();
        try (Volume volume = open()) {
            assertThat(volume.members().load(PUMP).orElseThrow())
                    .extracting(state -> state.rowsIn, state -> state.lost)
                    .containsExactly(50L, null);
        }
    }

    @Test
    void damageInTheLogIsReported() throws IOException {
        flipAByte(file(".log"), 2000);
        assertThat(lost()).startsWith("the checkpoint is damaged");
        assertThat(lost()).startsWith("the checkpoint is damaged");
    }

    @Test
    void damageInATableIsReported() throws IOException {
        assertThat(lost()).isNull();
        flipAByte(file(".sst"), 20);
        assertThat(lost()).startsWith("the checkpoint is damaged");
    }

    @Test
    void aRemovedNewestCheckpointIsReported() throws IOException {
        try (FileChannel log = FileChannel.open(file(".log"), StandardOpenOption.WRITE)) {
            log.truncate(log.size() - 10);
        }
        assertThat(lost()).contains("newest checkpoints are missing");
    }

    @Test
    void aRemovedLogIsReported() throws IOException {
        Files.delete(file(".log"));
        assertThat(lost()).isNotNull();
    }

    @Test
    void twoProcessesCannotShareState() {
        try (Volume first = open()) {
            assertThatThrownBy(this::open).hasMessageContaining("another process is using this state");
            assertThat(first.mark().epochs()).containsOnlyKeys(PUMP);
        }
    }
}
