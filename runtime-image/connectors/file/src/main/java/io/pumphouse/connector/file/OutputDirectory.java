package io.pumphouse.connector.file;

import io.pumphouse.connector.file.Round.Part;
import io.pumphouse.model.report.Trouble;
import io.pumphouse.spi.Sandbox;
import io.pumphouse.spi.SinkContext;
import io.pumphouse.spi.TroubleException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.stream.Stream;

/** The directory that a sink writes. It commits by renaming, in steps that are safe to repeat after a crash. */
final class OutputDirectory {
    private final Path path;
    private final Sandbox sandbox;
    private final FileNames names;

    OutputDirectory(SinkContext context) throws IOException {
        sandbox = context.sandbox();
        path = sandbox.path(context.options(), FileOptions.DIRECTORY);
        names = new FileNames(context);
        try {
            if (!Files.isDirectory(path)) {
                Files.createDirectories(path);
            }
        } catch (FileAlreadyExistsException | AccessDeniedException e) {
            throw unwritable();
        }
        if (!Files.isWritable(path)) {
            throw unwritable();
        }
    }

    String freshName() {
        return names.fresh();
    }

    FileChannel create(String name) throws IOException {
        return FileChannel.open(path.resolve(name), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    }

    /** Opens a committed round's open file, and drops what was written after the round. */
    FileChannel reopen(Part part) throws IOException {
        Path file = path.resolve(FileNames.inProgress(part.name()));
        requireLength(file, part.length());
        sandbox.checkFile(file);
        return FileChannel.open(file, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS)
                .truncate(part.length())
                .position(part.length());
    }

    /** Writing to a deleted file succeeds, so each round looks for its files before it calls them durable. */
    void verify(Part part) throws IOException {
        Path file = path.resolve(part.name());
        if (!exists(file) || Files.size(file) != part.length()) {
            throw new IOException(file + " was deleted or changed while it was being written");
        }
    }

    void commit(Round round) throws IOException {
        commit(round, false);
    }

    /** Completes a round whose commit may have run in whole or in part. */
    void redo(Round round) throws IOException {
        commit(round, true);
    }

    private void commit(Round round, boolean again) throws IOException {
        boolean renamed = false;
        long number = 0;
        for (Part part : round.finished()) {
            // A hidden file that is gone was published before, and its reader may have taken it away since.
            if (!again || exists(path.resolve(part.name()))) {
                number = publish(part, Math.max(number + 1, part.number()));
                renamed = true;
            }
        }
        Part open = round.open();
        if (open != null && names.isUncommitted(open.name()) && (!again || exists(path.resolve(open.name())))) {
            Files.move(path.resolve(open.name()), path.resolve(FileNames.inProgress(open.name())));
            renamed = true;
        }
        if (renamed) {
            sync();
        }
    }

    private long publish(Part part, long firstNumber) throws IOException {
        Path hidden = path.resolve(part.name());
        requireLength(hidden, part.length());
        long number = firstNumber;
        while (exists(path.resolve(names.finished(part.rowtime(), number)))) {
            number++;
        }
        Files.move(hidden, path.resolve(names.finished(part.rowtime(), number)));
        return number;
    }

    void deleteUncommitted() throws IOException {
        try (Stream<Path> files = Files.list(path)) {
            for (Path file : files.filter(
                            any -> names.isUncommitted(any.getFileName().toString()))
                    .toList()) {
                Files.deleteIfExists(file);
            }
        }
    }

    /** Makes new names durable. */
    void sync() throws IOException {
        try (FileChannel directory = FileChannel.open(path)) {
            directory.force(true);
        }
    }

    private void requireLength(Path file, long length) throws IOException {
        if (!Files.isDirectory(path)) {
            throw unwritable();
        }
        if (!exists(file) || Files.size(file) < length) {
            throw new TroubleException(
                    Trouble.Reason.STATE_LOST,
                    file + " held " + length + " bytes of rows, and "
                            + (exists(file) ? "now has " + Files.size(file) : "is gone")
                            + "; raise epoch to go on without them");
        }
    }

    /** Unlike {@link Files#exists}, it does not take a failing volume for a missing file. */
    private static boolean exists(Path file) throws IOException {
        try {
            Files.getLastModifiedTime(file, LinkOption.NOFOLLOW_LINKS);
            return true;
        } catch (NoSuchFileException e) {
            return false;
        }
    }

    private IOException unwritable() {
        return new IOException(
                "cannot write files in " + path + "; make it a writable directory, or correct DIRECTORY");
    }
}
