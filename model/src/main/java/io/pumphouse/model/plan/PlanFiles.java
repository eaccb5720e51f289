package io.pumphouse.model.plan;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pumphouse.model.Json;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/**
 * A plan as files of a Secret volume: compressed, and cut to fit the size limit of a Secret. Shards change one at a time,
 * so each starts with a line that gives the whole plan's hash and the number of shards.
 */
public final class PlanFiles {
    /** The pod mounts this many optional Secrets, so that a growing plan never changes its spec. */
    public static final int MAX_SHARDS = 8;

    public static final String DIRECTORY = "/etc/pumphouse";

    /** Holds the bearer token of the pod's endpoints. */
    public static final String TOKEN = "token";

    /** Holds the last {@link io.pumphouse.model.report.StateMark} that the operator saw, as JSON. */
    public static final String STATE_MARK = "state-mark";

    private static final int SHARD_BYTES = 900_000;

    /** A plan and the hash that names it in a report. */
    public record Delivered(RuntimePlan plan, String hash) {}

    private PlanFiles() {}

    public static String shardName(int index) {
        return "plan-" + index;
    }

    public static String hash(RuntimePlan plan) {
        return Json.fingerprint(plan);
    }

    public static List<byte[]> shards(RuntimePlan plan) {
        byte[] json = Json.write(plan);
        byte[] packed = gzip(json);
        int count = (packed.length + SHARD_BYTES - 1) / SHARD_BYTES;
        byte[] header = (Json.digest(json) + " " + count + "\n").getBytes(UTF_8);
        List<byte[]> shards = new ArrayList<>();
        for (int from = 0; from < packed.length; from += SHARD_BYTES) {
            int length = Math.min(SHARD_BYTES, packed.length - from);
            shards.add(ByteBuffer.allocate(header.length + length)
                    .put(header)
                    .put(packed, from, length)
                    .array());
        }
        return shards;
    }

    /** Empty while a shard is missing or belongs to another plan. */
    public static Optional<Delivered> read(Path directory) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        String header = "";
        for (int index = 0, count = 1; index < count; index++) {
            Path file = directory.resolve(shardName(index));
            if (!Files.exists(file)) {
                return Optional.empty();
            }
            byte[] shard = Files.readAllBytes(file);
            String line = new String(shard, 0, Math.min(shard.length, 32), UTF_8)
                    .lines()
                    .findFirst()
                    .orElse("");
            if (index == 0) {
                header = line;
                count = Integer.parseInt(header.substring(header.indexOf(' ') + 1));
            } else if (!line.equals(header)) {
                return Optional.empty();
            }
            packed.write(shard, header.length() + 1, shard.length - header.length() - 1);
        }
        try (InputStream json = new GZIPInputStream(new ByteArrayInputStream(packed.toByteArray()))) {
            RuntimePlan plan = Json.read(json.readAllBytes(), RuntimePlan.class);
            return Optional.of(new Delivered(plan, header.substring(0, header.indexOf(' '))));
        }
    }

    private static byte[] gzip(byte[] json) {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(json);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return packed.toByteArray();
    }
}
