package io.pumphouse.bench;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** One input file, and a folder of results. */
record FileTransport(Encoding encoding) implements Transport {
    @Override
    public End source(Input input, long rows) throws IOException {
        Path folder =
                Rig.WORK.resolve("data/" + input.id() + "/" + input.name() + "-" + rows + "-" + encoding.lowerCase());
        Path file = folder.resolve(input.name() + "." + encoding.lowerCase());
        if (!Files.exists(file)) {
            Path draft = Files.createDirectories(folder).resolve(".draft");
            try (PrintWriter out = new PrintWriter(Files.newBufferedWriter(draft))) {
                encoding.lines(input, rows, line -> out.append(line).append('\n'));
                if (out.checkError()) {
                    throw new IOException("cannot write " + draft);
                }
            }
            Files.move(draft, file);
        }
        // So that neither engine pays for the disk.
        Files.copy(file, OutputStream.nullOutputStream());
        return end(folder, "PARSER");
    }

    @Override
    public End sink(Path run) throws IOException {
        return end(Files.createDirectories(run.resolve("out")), "FORMATTER");
    }

    private End end(Path folder, String formatOption) {
        Map<String, String> flink = new HashMap<>(
                Map.of("connector", "filesystem", "path", folder.toString(), "format", encoding.lowerCase()));
        if (encoding == Encoding.CSV) {
            flink.put("csv.null-literal", "");
        }
        return new End("FILE_SERVER", Map.of("DIRECTORY", folder.toString(), formatOption, encoding.name()), flink);
    }

    @Override
    public Digest collect(Path run) throws IOException {
        Digest digest = Digest.EMPTY;
        // In both engines, a file that is not committed yet has a name that starts with a dot.
        try (var committed = Files.newDirectoryStream(run.resolve("out"), "[!.]*")) {
            for (Path file : committed) {
                try (BufferedReader lines = Files.newBufferedReader(file)) {
                    for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                        digest = digest.plus(encoding.read(line));
                    }
                }
            }
        }
        return digest;
    }
}
