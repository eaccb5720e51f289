package io.pumphouse.e2e.rig;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** The throwaway cluster. The tests run in its node's network, where pods reach them at {@link #NODE}. */
public final class Rig {
    public static final String NODE = "10.244.0.1";
    public static final String OPERATOR_NAMESPACE = "pumphouse-system";
    public static final String OPERATOR = "deployment/pumphouse-operator";
    public static final boolean LONG = "1".equals(System.getenv("LONG"));
    public static final KubernetesClient KUBERNETES = connect();

    private Rig() {}

    private static KubernetesClient connect() {
        KubernetesClient client = new KubernetesClientBuilder().build();
        assertThat(client.getMasterUrl().getHost())
                .as("these tests are for the throwaway cluster: run make e2e")
                .isEqualTo("127.0.0.1");
        return client;
    }

    public static ConditionFactory eventually() {
        return Awaitility.await()
                .atMost(Duration.ofSeconds(Long.getLong("patience", 180)))
                .pollInterval(Duration.ofMillis(300))
                .pollInSameThread()
                .ignoreException(NullPointerException.class);
    }

    /** Holds the assertion for this long. */
    public static void throughout(Duration time, Runnable assertion) {
        long end = System.nanoTime() + time.toNanos();
        Awaitility.await()
                .forever()
                .pollInterval(Duration.ofSeconds(1))
                .pollInSameThread()
                .until(() -> {
                    assertion.run();
                    return System.nanoTime() >= end;
                });
    }

    public static void pause(long millis) {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    public static Pod operator() {
        return KUBERNETES.pods().inNamespace(OPERATOR_NAMESPACE).list().getItems().stream()
                .filter(pod -> pod.getMetadata().getDeletionTimestamp() == null)
                .findFirst()
                .orElseThrow();
    }

    /**
     * As {@code kill -9}. The pod is then deleted too, because the kubelet's growing pause before each restart would
     * take up most of a run.
     */
    public static void kill(Supplier<Pod> which) {
        Pod pod = eventually().until(which::get, Rig::isRunning);
        Shell.onNode("kill", "-KILL", pid(pod));
        KUBERNETES.resource(pod).withGracePeriod(1).delete();
        eventually()
                .until(
                        which::get,
                        next -> isRunning(next)
                                && !next.getMetadata()
                                        .getUid()
                                        .equals(pod.getMetadata().getUid()));
    }

    private static boolean isRunning(Pod pod) {
        return pod != null
                && !pod.getStatus().getContainerStatuses().isEmpty()
                && pod.getStatus().getContainerStatuses().get(0).getState().getRunning() != null;
    }

    /** {@code VmRSS} for now, or {@code VmHWM} for the peak. */
    public static long residentMegabytes(Pod pod, String field) {
        return Long.parseLong(Shell.onNode("grep", field, "/proc/" + pid(pod) + "/status")
                        .replaceAll("\\D", ""))
                * 1024
                / 1_000_000;
    }

    /** What the pod's process has used so far, to a hundredth of a second. */
    public static double cpuSeconds(Pod pod) {
        List<String> stat =
                List.of(Shell.onNode("cat", "/proc/" + pid(pod) + "/stat").split(" ", -1));
        return (Long.parseLong(stat.get(13)) + Long.parseLong(stat.get(14))) / 100.0;
    }

    private static String pid(Pod pod) {
        String container =
                pod.getStatus().getContainerStatuses().get(0).getContainerID().replace("containerd://", "");
        Matcher task = Pattern.compile(container + "\\s+(\\d+)")
                .matcher(Shell.onNode("ctr", "--namespace", "k8s.io", "tasks", "ls"));
        assertThat(task.find())
                .as("the process of " + pod.getMetadata().getName())
                .isTrue();
        return task.group(1);
    }
}
