package io.pumphouse.cli.run;

import static java.util.Objects.requireNonNull;

import io.pumphouse.cli.console.CommandFailure;
import io.pumphouse.local.store.LocalDisk;
import io.pumphouse.model.Json;
import io.pumphouse.model.MemberId;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.report.StateMark;
import io.pumphouse.planner.api.Accepted;
import io.pumphouse.planner.api.ResourceId;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The folder of {@code --state}: a volume for each runtime, and what an operator would keep. One process holds it. */
public final class StateFolder implements AutoCloseable {
    private static final String LEDGER = "accepted.json";

    /**
     * What is kept outside the volumes. It holds inline options, but no value from a Secret.
     *
     * @param job that of the last run
     */
    record Ledger(Accepted accepted, @Nullable Job job, Map<QualifiedName, StateMark> marks) {
        Ledger {
            requireNonNull(accepted);
        }
    }

    private static final class Held extends IOException {
        private static final long serialVersionUID = 1;

        Held(Path root) {
            super(root + " is in use by another pumphouse; stop that one first");
        }
    }

    private final Path root;
    private final boolean lasting;
    private final FileChannel lock;
    private Ledger ledger = new Ledger(Accepted.NONE, null, Map.of());

    private StateFolder(Path root, boolean lasting) throws IOException {
        this.root = root;
        this.lasting = lasting;
        Files.createDirectories(root.resolve("runtimes"), ownerOnly());
        lock = FileChannel.open(root.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        try {
            takeLock();
            LocalQueues.forget(root);
            readLedger();
        } catch (IOException | RuntimeException e) {
            lock.close();
            throw e;
        }
    }

    public static StateFolder at(Path root) throws IOException {
        if (Files.exists(root) && !Files.isDirectory(root)) {
            throw new CommandFailure("--state " + root + " is not a folder");
        }
        Files.createDirectories(root.toAbsolutePath().resolve("..").normalize());
        return new StateFolder(root, true);
    }

    public static StateFolder existing(Path root) throws IOException {
        if (!Files.exists(root.resolve(LEDGER)) && !LocalQueues.servedFrom(root)) {
            throw new CommandFailure(root + " holds no state; name the folder that 'run --state' was given");
        }
        return new StateFolder(root, true);
    }

    /** Empty while another process holds it. */
    public static Optional<StateFolder> unlessHeld(Path root) throws IOException {
        try {
            return Optional.of(existing(root));
        } catch (Held e) {
            return Optional.empty();
        }
    }

    /** It is removed when it is closed. */
    public static StateFolder temporary() throws IOException {
        return new StateFolder(Files.createTempDirectory("pumphouse-"), false);
    }

    private static FileAttribute<?>[] ownerOnly() {
        return FileSystems.getDefault().supportedFileAttributeViews().contains("posix")
                ? new FileAttribute<?>[] {
                    PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------"))
                }
                : new FileAttribute<?>[0];
    }

    private void takeLock() throws IOException {
        boolean taken;
        try {
            taken = lock.tryLock() != null;
        } catch (OverlappingFileLockException heldHere) {
            taken = false;
        }
        if (!taken) {
            throw new Held(root);
        }
    }

    private void readLedger() throws IOException {
        Path file = root.resolve(LEDGER);
        if (!Files.exists(file)) {
            return;
        }
        try {
            ledger = Json.read(Files.readAllBytes(file), Ledger.class);
        } catch (UncheckedIOException e) {
            // The parser's message could quote a password.
            throw new CommandFailure(file + " is damaged, or from a newer Pumphouse; restore it, or use that version");
        }
    }

    public Accepted accepted() {
        return ledger.accepted();
    }

    public Optional<Job> lastJob() {
        return Optional.ofNullable(ledger.job());
    }

    Path path() {
        return root;
    }

    /** Empty for a temporary folder. */
    Optional<Path> lastingPath() {
        return lasting ? Optional.of(root) : Optional.empty();
    }

    void accept(Accepted accepted, Job job) throws IOException {
        store(new Ledger(accepted, job.repeatable(), ledger.marks()));
    }

    /** Lets the next run mend a misspelled directory or topic with no new epoch. */
    void forgetRunOf(MemberId pump) throws IOException {
        store(new Ledger(ledger.accepted().withoutRunOf(ResourceId.of(pump)), ledger.job(), ledger.marks()));
    }

    /** With it, a volume that was later emptied or replaced by an older copy is noticed. */
    void keepMark(QualifiedName runtime, StateMark mark) throws IOException {
        Map<QualifiedName, StateMark> marks = new TreeMap<>(ledger.marks());
        marks.put(runtime, mark);
        store(new Ledger(ledger.accepted(), ledger.job(), marks));
    }

    Optional<StateMark> mark(QualifiedName runtime) {
        return Optional.ofNullable(ledger.marks().get(runtime));
    }

    public Path volume(QualifiedName runtime) {
        return root.resolve("runtimes").resolve(runtime.namespace()).resolve(runtime.name());
    }

    LocalListeners listeners() {
        return new LocalListeners(root.resolve("tokens"));
    }

    LocalDisk disk() {
        return new LocalDisk(lasting);
    }

    private void store(Ledger next) throws IOException {
        if (lasting && !next.equals(ledger)) {
            // A temporary file is its owner's alone.
            Path draft = Files.write(Files.createTempFile(root, ".accepted", ""), Json.write(next));
            disk().force(draft);
            Files.move(draft, root.resolve(LEDGER), StandardCopyOption.ATOMIC_MOVE);
            disk().force(root);
        }
        ledger = next;
    }

    @Override
    public void close() throws IOException {
        lock.close();
        if (!lasting) {
            try (Stream<Path> paths = Files.walk(root)) {
                for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                    Files.delete(path);
                }
            }
        }
    }
}
