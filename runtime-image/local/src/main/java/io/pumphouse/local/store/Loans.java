package io.pumphouse.local.store;

import io.pumphouse.engine.step.StateWriter;
import io.pumphouse.model.Json;
import io.pumphouse.model.MemberId;
import io.pumphouse.model.report.Trouble;
import io.pumphouse.spi.TroubleException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Step state that workers have. The store keeps it as it was when they took it, and with each checkpoint the logs of what
 * they have changed since. Recalling a loan applies those, and may be cut short and done again.
 */
public final class Loans {
    private static final Logger LOG = LoggerFactory.getLogger(Loans.class);

    /** Its logs' directories are relative to the volume's, so that a folder that holds both can be moved. */
    record Loan(List<ChangeLog.Extent> logs) {}

    private final Path directory;
    private final StateStore store;

    Loans(Path directory, StateStore store) {
        this.directory = directory.toAbsolutePath().normalize();
        this.store = store;
    }

    /** The logs' directories are relative to {@code base}. */
    public void record(MemberId member, Path base, List<ChangeLog.Extent> logs, StateWriter changes) {
        Path relative = directory.relativize(base.toAbsolutePath().normalize());
        changes.put(
                KeySpace.loan(member),
                Json.write(new Loan(logs.stream()
                        .map(log -> new ChangeLog.Extent(
                                relative.resolve(log.name()).toString(), log.length()))
                        .toList())));
    }

    /** Brings the store up to the member's last checkpoint. */
    public void recall(MemberId member) {
        store.read(KeySpace.loan(member), Loan.class).ifPresent(loan -> {
            try {
                loan.logs.forEach(log -> ChangeLog.apply(directory, log, store));
            } catch (ChangeLog.Unreadable e) {
                throw new TroubleException(
                        Trouble.Reason.STORAGE,
                        "the newest state of " + member + " is on the volume that its workers shared, and "
                                + e.getMessage() + "; mount that volume again, or raise epoch to drop that state",
                        e);
            }
            try (StateStore.Changes changes = store.begin()) {
                changes.delete(KeySpace.loan(member));
                changes.commit();
            }
            loan.logs.forEach(log -> ChangeLog.discard(directory.resolve(log.name())));
        });
    }

    /** Deletes the directories in {@code parent} that are not in use and hold no loan's logs. */
    public void sweep(Path parent, Predicate<String> inUse) {
        List<Path> unused;
        try (Stream<Path> children = Files.list(parent)) {
            unused = children.filter(child -> !inUse.test(child.getFileName().toString()))
                    .toList();
        } catch (IOException e) {
            LOG.debug("The shared volume was not swept", e);
            return;
        }
        // Read last: a directory that is no longer in use gets no new loan.
        List<Path> owed = new ArrayList<>();
        KeySpace.LOANS.forEach(
                store,
                (member, json) -> Json.read(json, Loan.class)
                        .logs
                        .forEach(log -> owed.add(directory.resolve(log.name()).normalize())));
        unused.stream()
                .filter(child -> owed.stream()
                        .noneMatch(log -> log.startsWith(child.toAbsolutePath().normalize())))
                .forEach(ChangeLog::discard);
    }
}
