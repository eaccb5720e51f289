package io.pumphouse.cli.manifest;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pumphouse.cli.console.CommandFailure;
import io.pumphouse.crds.Api;
import io.pumphouse.planner.api.ResourceKind;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds and reads the files that {@code -f} names. */
final class ManifestFiles {
    private static final Pattern EXTENSION = Pattern.compile("(?i).*\\.(ya?ml|json)");

    /** Tells a broken manifest, which is reported, from a data file, which is skipped, without parsing either. */
    private static final Pattern OURS =
            Pattern.compile("(?m)^[\\s-]{0,16}apiVersion: *[\"']?" + Pattern.quote(Api.GROUP)
                    + "|\\bkind[\"']? *: *[\"']?(?:"
                    + Stream.of(ResourceKind.values()).map(String::valueOf).collect(Collectors.joining("|"))
                    + "|ConfigMap|Secret)\\b|\"apiVersion\" *: *\"" + Pattern.quote(Api.GROUP));

    /**
     * A file's content.
     *
     * @param named the user named it, so all of it must be resources
     */
    record Text(String file, String content, boolean named) {}

    private final InputStream standardInput;
    private final Consumer<Finding> findings;
    private final Consumer<Text> texts;
    private final Set<Path> seen = new HashSet<>();

    ManifestFiles(InputStream standardInput, Consumer<Finding> findings, Consumer<Text> texts) {
        this.standardInput = standardInput;
        this.findings = findings;
        this.texts = texts;
    }

    void read(Path path) {
        try {
            if (path.toString().equals("-")) {
                offer("<stdin>", standardInput, true);
            } else if (Files.isDirectory(path)) {
                FolderSearch.filesIn(path, EXTENSION.asMatchPredicate(), this::unreadable)
                        .forEach(file -> readFile(file, false));
            } else {
                readFile(path, true);
            }
        } catch (IOException e) {
            unreadable(path, e);
        }
    }

    private void readFile(Path file, boolean named) {
        try (InputStream in = Files.newInputStream(file)) {
            // A pipe, as in -f <(kustomize build), has no real path.
            if (!Files.isRegularFile(file) || seen.add(file.toRealPath())) {
                offer(file.toString(), in, named);
            }
        } catch (IOException e) {
            unreadable(file, e);
        }
    }

    private void offer(String file, InputStream in, boolean named) throws IOException {
        byte[] bytes = in.readNBytes(YamlFile.MAX_BYTES + 1);
        String content = new String(bytes, UTF_8);
        if (!named && !OURS.matcher(content).find()) {
            return;
        }
        if (bytes.length > YamlFile.MAX_BYTES) {
            findings.accept(Finding.error(file, 0, "it is over the limit of 8 MiB; split it into several files"));
        } else {
            texts.accept(new Text(file, content, named));
        }
    }

    private void unreadable(Path path, IOException failure) {
        String why = CommandFailure.describe(failure).replace(path + ": ", "");
        findings.accept(Finding.error(path.toString(), 0, "cannot be read: " + why));
    }
}
