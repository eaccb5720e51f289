package io.pumphouse.local.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.engine.exchange.KeyRange;
import io.pumphouse.engine.step.StateReader;
import io.pumphouse.engine.step.StateWriter;
import io.pumphouse.engine.step.Stateful;
import io.pumphouse.local.store.ChangeLog;
import io.pumphouse.local.store.KeySpace;
import io.pumphouse.local.store.LocalDisk;
import io.pumphouse.local.store.Volume;
import io.pumphouse.model.MemberId;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JournalTest {
    private static final MemberId PUMP = MemberId.pump("test", "pump");
    private static final KeySpace STEP = KeySpace.steps(PUMP).within("step");
    private static final Map<String, KeyRange> SHARE =
            Map.of("step", new KeyRange(new byte[] {0, 0}, new byte[] {0, 64}));

    @TempDir
    private Path root;

    private int logs;

    /** Writes what it is told to. */
    private record Changing(Consumer<StateWriter> changes) implements Stateful {
        @Override
        public void checkpoint(StateWriter state) {
            changes.accept(state);
        }

        @Override
        public long heapBytes() {
            return 0;
        }

        @Override
        public void evict() {}
    }

    private static void save(Journal journal, Consumer<StateWriter> changes) {
        journal.save(Map.of("step", new Changing(changes)));
    }

    private static byte[] key(int group, int name) {
        return new byte[] {0, (byte) group, (byte) name};
    }

    @Test
    void aRecalledLoanHoldsTheTasksOwnKeysAsOfTheCheckpointThoughItsLogWasCompacted() {
        LocalDisk disk = new LocalDisk(false);
        try (Volume volume = Volume.open(root.resolve("volume"), disk, null);
                Volume task = Volume.open(root.resolve("task"), disk, null);
                Journal journal =
                        new Journal(PUMP, SHARE, 0, task.store(), () -> new ChangeLog(root, "log-" + logs++, disk))) {
            volume.members().edit(PUMP, (state, changes) -> {
                STEP.writer(changes).put(key(1, 1), new byte[] {1});
                STEP.writer(changes).put(key(64, 1), new byte[] {2});
            });
            save(journal, state -> state.deleteRange(key(0, 0), key(127, 0)));
            for (int round = 0; round < 17; round++) {
                save(journal, state -> state.put(key(2, 1), new byte[4 << 20]));
            }
            save(journal, state -> state.put(key(2, 1), new byte[] {3}));
            ChangeLog.Extent checkpoint = journal.seal();
            save(journal, state -> state.put(key(2, 1), new byte[] {4}));
            journal.seal();

            volume.members()
                    .edit(PUMP, (state, changes) -> volume.loans().record(PUMP, root, List.of(checkpoint), changes));
            volume.loans().recall(PUMP);

            StateReader recalled = STEP.reader(volume.store());
            assertThat(checkpoint.length()).isLessThan(1000);
            assertThat(recalled.get(key(1, 1))).isNull();
            assertThat(recalled.get(key(64, 1))).containsExactly(2);
            assertThat(recalled.get(key(2, 1))).containsExactly(3);
            assertThat(root.resolve(checkpoint.name())).doesNotExist();
        }
    }
}
