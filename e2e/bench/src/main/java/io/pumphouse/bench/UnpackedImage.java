package io.pumphouse.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.pumphouse.model.plan.PlanFiles;
import io.pumphouse.model.plan.RuntimePlan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The runtime's image as files, so that a pod's process can run here with its own Java, flags and class cache. */
record UnpackedImage(Path root, JsonNode config) {
    private static final ObjectMapper MAPPER = new ObjectMapper();

    /** What the operator sets for the default memory limit. */
    private static final List<String> LIMITS = List.of("-Xmx230m", "-XX:MaxDirectMemorySize=57m");

    static UnpackedImage of(Path archive, Path root) throws IOException, InterruptedException {
        untar(archive, root);
        for (JsonNode layer :
                MAPPER.readTree(root.resolve("manifest.json").toFile()).get(0).get("Layers")) {
            untar(root.resolve(layer.asText()), root);
        }
        return new UnpackedImage(
                root, MAPPER.readTree(root.resolve("config.json").toFile()).get("config"));
    }

    /** It keeps the files' times, which the class cache checks. */
    private static void untar(Path archive, Path into) throws IOException, InterruptedException {
        Process tar = new ProcessBuilder("tar", "-xf", archive.toString(), "-C", into.toString())
                .redirectErrorStream(true)
                .start();
        String said = new String(tar.getInputStream().readAllBytes(), UTF_8);
        if (tar.waitFor() != 0) {
            throw new IOException("cannot unpack " + archive + ": " + said);
        }
    }

    Map<String, String> environment() {
        return config.get("Env")
                .valueStream()
                .map(entry -> entry.asText().split("=", 2))
                .collect(Collectors.toMap(entry -> entry[0], entry -> entry[1]));
    }

    /** Mounts the plan in the run's folder. */
    List<String> command(RuntimePlan plan, Path run) throws IOException {
        Path mounted = Files.createDirectories(Path.of(run + PlanFiles.DIRECTORY));
        Files.write(
                mounted.resolve(PlanFiles.shardName(0)), PlanFiles.shards(plan).get(0));
        List<String> command = new ArrayList<>(List.of(root + environment().get("PATH") + "/java"));
        command.addAll(LIMITS);
        command.addAll(List.of("-Dpumphouse.root=" + run, "-Dpumphouse.port=0"));
        config.get("Entrypoint")
                .valueStream()
                .skip(1)
                .forEach(word -> command.add(word.asText().replace("/app/", root + "/app/")));
        return command;
    }
}
