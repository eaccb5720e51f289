package io.pumphouse.local.store;

import io.pumphouse.model.Json;
import io.pumphouse.model.report.StateMark;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A copy of the state's mark beside the store. It is written after the store and so is never ahead of it, unless the
 * store has lost something. That tells a cut or replaced store where no operator keeps the mark.
 */
final class MarkFile {
    private final Path file;
    private @Nullable StateMark written;

    MarkFile(Path directory) {
        file = directory.resolve("mark.json");
    }

    Optional<StateMark> read() throws IOException {
        try {
            return Files.exists(file)
                    ? Optional.of(Json.read(Files.readAllBytes(file), StateMark.class))
                    : Optional.empty();
        } catch (UncheckedIOException cutShort) {
            // It is not made durable, so a power cut can leave it empty.
            return Optional.empty();
        }
    }

    void write(StateMark mark) throws IOException {
        if (!mark.equals(written)) {
            Path draft = Files.write(file.resolveSibling("mark.json.new"), Json.write(mark));
            Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
            written = mark;
        }
    }
}
