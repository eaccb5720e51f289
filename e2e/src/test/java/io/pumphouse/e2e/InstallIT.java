package io.pumphouse.e2e;

import static io.pumphouse.e2e.rig.Rig.KUBERNETES;
import static io.pumphouse.e2e.rig.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.e2e.rig.ClusterTest;
import io.pumphouse.e2e.rig.Rig;
import io.pumphouse.e2e.rig.Shell;
import io.pumphouse.e2e.rig.Space;
import io.pumphouse.testkit.ServerProcess;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Installing and removing, by the commands of docs/install.md. Each test puts the shared operator back. */
class InstallIT extends ClusterTest {
    private static final String DEPLOY = "PULL_POLICY=Never config/deploy";

    @TempDir
    Path scratch;

    /** Runs commands with helm on the PATH, $NS as the test's namespace and $TMP as an empty folder. */
    private String sh(String script) {
        String path = "PATH=" + ServerProcess.installed("helm").resolve("bin") + ":" + System.getenv("PATH");
        return Shell.run(
                        "env", "", path, "NS=" + space.name, "TMP=" + scratch, "bash", "-euo", "pipefail", "-c", script)
                .orFail();
    }

    @Test
    void theInstallationIsWhatTheChartGeneratesAndDoesNotDrift() {
        assertThat(sh("""
                cp -R config "$TMP"
                config/generate "$TMP/config"
                diff -r config "$TMP/config" || echo 'run: make generate'
                """)).isEmpty();
        assertThat(sh("""
                helm lint --strict config/chart >/dev/null
                PULL_POLICY=Never config/deploy --print >"$TMP/install.yaml"
                kubectl diff -f "$TMP/install.yaml"
                kubectl apply --server-side -f "$TMP/install.yaml" >/dev/null
                kubectl diff --server-side -f "$TMP/install.yaml"
                """)).isEmpty();
        assertThat(sh("! helm template config/chart --set watchNamespace=shop")).contains("watchNamespace");
    }

    @Test
    void helmInstallsForListedNamespacesUpgradesTheCrdsAndKeepsState() {
        try (Space own = new Space("helm");
                Space unlisted = new Space("unlisted")) {
            String release = " --namespace " + own.name + " pumphouse ";
            String values =
                    " --values images/target/values.yaml --set images.pullPolicy=Never --set watchNamespaces={$NS}";
            String description = "kubectl get crd/pumps.pumphouse.io -o jsonpath={..epoch.description}";
            try {
                sh("make undeploy");
                sh("""
                        cp -R config/chart "$TMP/older"
                        sed -i 's/Raise it to drop/An older text: raise it to drop/' "$TMP/older/definitions/pumps.yaml"
                        """);
                sh("helm install --take-ownership --force-conflicts" + release + "\"$TMP/older\"" + values);
                assertThat(sh(description)).startsWith("An older text");
                sh("helm upgrade" + release + "config/chart" + values);
                assertThat(sh(description)).startsWith("Raise it");
                unlisted.apply("kind: ForeignStream\nmetadata: {name: s}\nspec: {columns: id INTEGER}");

                resumesAfter(own.name, "helm uninstall" + release, "helm install" + release + "config/chart" + values);

                assertThat(unlisted.kubectl("get", "foreignstream/s", "-o", "jsonpath={.status.observedGeneration}"))
                        .isEqualTo("-1");
                String account = "--as=system:serviceaccount:" + own.name + ":pumphouse-operator";
                assertThat(sh("! kubectl auth can-i list secrets -n " + unlisted.name + " " + account))
                        .startsWith("no");
            } finally {
                sh("helm uninstall --ignore-not-found" + release + "; " + DEPLOY);
            }
        }
    }

    @ParameterizedTest
    @EnabledIfEnvironmentVariable(named = "LONG", matches = "1")
    @CsvSource({
        "make undeploy, PULL_POLICY=Never make --silent manifest | kubectl apply -f -",
        "kubectl delete -k config/operator --ignore-not-found, " + DEPLOY
    })
    void kustomizeAndTheManifestKeepState(String uninstall, String install) {
        try {
            resumesAfter(Rig.OPERATOR_NAMESPACE, uninstall, install);
        } finally {
            sh(DEPLOY);
        }
    }

    /** The pump's own spec is broken, so it can only go on if the spec that was accepted is still known. */
    private void resumesAfter(String operatorNamespace, String uninstall, String install) {
        Supplier<List<String>> out = copyTenRows();
        space.edit("pump/copy", "{sql: INSERT INTO copies SELECT STREAM absent FROM ids}");
        space.await("copy", "Running", "absent");

        sh(uninstall);
        eventually()
                .until(() -> KUBERNETES
                        .pods()
                        .inNamespace(operatorNamespace)
                        .list()
                        .getItems()
                        .isEmpty());
        kafka.sendIds("in", 10, 20);
        awaitIds(out, 20);
        space.edit("pump/copy", "{description: edited with no operator}");
        // Saves waiting for it to expire.
        Shell.kubectl("-n", operatorNamespace, "delete", "lease/pumphouse-operator", "--ignore-not-found");
        space.kubectl("delete", "statefulset/pumphouse-default", "--cascade=foreground");
        kafka.sendIds("in", 20, 30);

        sh(install);
        awaitIds(out, 30);
        space.await("copy", "Running", "absent");
        space.awaitRows("copy", 30);
    }
}
