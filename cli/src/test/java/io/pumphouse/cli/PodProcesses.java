package io.pumphouse.cli;

import io.pumphouse.app.RuntimeMain;
import io.pumphouse.model.Json;
import io.pumphouse.model.plan.PlanFiles;
import io.pumphouse.model.plan.RuntimePlan;
import io.pumphouse.model.plan.Workers;
import io.pumphouse.model.report.MemberReport;
import io.pumphouse.model.report.RuntimeReport;
import io.pumphouse.testkit.Ports;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A runtime's pods as processes of this machine, each with a loopback address and a /tmp of its own. */
final class PodProcesses implements AutoCloseable {
    private static final String SUBNET = "127.61.23.";

    private final Path root;
    private final int port = Ports.free();
    private final Map<Integer, Process> pods = new TreeMap<>();
    private int workers;

    PodProcesses(Path root) throws IOException {
        this.root = root;
    }

    void mount(RuntimePlan plan) throws IOException {
        Path mounted = Files.createDirectories(Path.of(root + PlanFiles.DIRECTORY));
        Path draft = Files.write(root.resolve("draft"), PlanFiles.shards(plan).get(0));
        Files.move(draft, mounted.resolve(PlanFiles.shardName(0)), StandardCopyOption.ATOMIC_MOVE);
    }

    Path shared() {
        return Path.of(root + Workers.SHARED_DIRECTORY);
    }

    void scale(int count) throws IOException {
        workers = count;
        for (int pod = 0; pod <= (count == 1 ? 0 : count); pod++) {
            start(pod);
        }
    }

    /** Pod 0 is the runtime's usual one, and the others are its workers. */
    void start(int pod) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        // The operator's figures for a limit of 1 GiB.
                        "-Xmx537m",
                        "-XX:MaxDirectMemorySize=134m",
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "-Xlog:class+load:file=" + root.resolve("classes-" + pod),
                        "-Djava.io.tmpdir=" + Files.createDirectories(root.resolve("tmp-" + pod)),
                        "-Dpumphouse.root=" + root,
                        "-Dpumphouse.port=" + (pod == 0 ? port : Ports.free()),
                        "-cp",
                        System.getProperty("java.class.path"),
                        RuntimeMain.class.getName())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(
                        root.resolve("log-" + pod).toFile()));
        if (workers > 1) {
            builder.environment()
                    .putAll(Map.of(
                            Workers.COUNT_VARIABLE,
                            Integer.toString(workers),
                            Workers.ROLE_VARIABLE,
                            pod == 0 ? Workers.JOB_MANAGER : Workers.TASK_MANAGER,
                            Workers.JOB_MANAGER_VARIABLE,
                            SUBNET + 10,
                            Workers.POD_IP_VARIABLE,
                            SUBNET + (10 + pod)));
        }
        pods.put(pod, builder.start());
    }

    void kill(int pod) {
        pods.remove(pod).destroyForcibly().onExit().join();
    }

    /** As the kubelet does, to all at once. */
    void terminate() {
        pods.values().forEach(Process::destroy);
        pods.values().forEach(pod -> pod.onExit().join());
        pods.clear();
    }

    /** Empty while the pod does not answer. */
    List<MemberReport> report() {
        return ask().members();
    }

    String planHash() {
        return ask().planHash();
    }

    private RuntimeReport ask() {
        try (InputStream json = URI.create("http://127.0.0.1:" + port + RuntimeReport.PATH)
                .toURL()
                .openStream()) {
            return Json.read(json.readAllBytes(), RuntimeReport.class);
        } catch (IOException down) {
            return new RuntimeReport(null, null, List.of());
        }
    }

    String classesLoaded() throws IOException {
        return Files.readString(root.resolve("classes-0"));
    }

    @Override
    public void close() {
        List.copyOf(pods.keySet()).forEach(this::kill);
    }
}
