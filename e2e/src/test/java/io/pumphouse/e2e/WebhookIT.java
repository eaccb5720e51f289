package io.pumphouse.e2e;

import static io.pumphouse.e2e.rig.Rig.KUBERNETES;
import static io.pumphouse.e2e.rig.Rig.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.e2e.rig.Rig;
import io.pumphouse.e2e.rig.Shell;
import io.pumphouse.e2e.rig.Space;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class WebhookIT {
    private static final String CONFIGURATION = "validatingwebhookconfiguration/pumphouse";
    private static final String BAD = """
            kind: Pump
            metadata: {name: bad}
            spec:
              state: Started
              sql: |
                INSERT INTO b
                SELEKT STREAM id FROM a
            """;

    private final Space space = new Space("webhook");

    @BeforeEach
    void awaitRefusals() {
        eventually()
                .untilAsserted(() -> assertThat(space.tryApply(BAD.replace("bad", "probe"), "--dry-run=server")
                                .output())
                        .contains("denied the request"));
    }

    @AfterEach
    void deleteNamespace() {
        space.close();
    }

    private static String stream(String name) {
        return "kind: ForeignStream\nmetadata: {name: %s}\nspec: {columns: id INTEGER}\n---\n".formatted(name);
    }

    private static String pump(String name, String from, String into) {
        return "kind: Pump\nmetadata: {name: %s}\nspec: {sql: INSERT INTO %s SELECT STREAM id FROM %s}\n---\n"
                .formatted(name, into, from);
    }

    private String refusal(String manifests) {
        Shell.Result result = space.tryApply(manifests);
        assertThat(result.status()).as(result.output()).isNotZero();
        return result.output().replace(space.name, "NS");
    }

    @Test
    void aCycleAndBadSqlAreRefusedAndAMissingReferenceIsAWarning() {
        assertThat(refusal(stream("a") + stream("b") + pump("there", "a", "b") + pump("back", "b", "a")))
                .contains("Pump NS/back -> NS/a -> Pump NS/there -> NS/b -> Pump NS/back");
        assertThat(refusal(BAD)).contains("spec.sql line 2, column 1");
        assertThat(space.tryApply(pump("early", "b", "c")).orFail())
                .contains("Warning: Pump early: ", "/c does not exist");
        assertThat(space.kubectl("get", "pumps", "-o", "jsonpath={.items[*].metadata.name}"))
                .isEqualTo("early there");
    }

    @Test
    void twoPumpsOfOneApplicationAreReversedOneEditAtATime() {
        String tracked = "metadata: {annotations: {argocd.argoproj.io/tracking-id: 'shop:pumphouse.io/Pump'}, ";
        space.apply(stream("a")
                + stream("b")
                + stream("c")
                + (pump("p", "a", "b") + pump("q", "b", "c")).replace("metadata: {", tracked));
        assertThat(space.tryApply((pump("p", "c", "b") + pump("q", "b", "a")).replace("metadata: {", tracked))
                        .orFail())
                .contains("Warning: Pump p: rows would go round");
        eventually()
                .untilAsserted(
                        () -> assertThat(Space.ready(space.pump("p")).status()).isEqualTo("True"));
    }

    @Test
    void applyWorksWithTheOperatorDownAndWhatSlippedInCanBeStoppedAndDeleted() {
        String bundle = bundle();
        Shell.kubectl("-n", Rig.OPERATOR_NAMESPACE, "scale", Rig.OPERATOR, "--replicas=0");
        try {
            eventually()
                    .until(() -> KUBERNETES
                            .pods()
                            .inNamespace(Rig.OPERATOR_NAMESPACE)
                            .list()
                            .getItems()
                            .isEmpty());
            space.apply(BAD);
        } finally {
            Shell.kubectl("-n", Rig.OPERATOR_NAMESPACE, "scale", Rig.OPERATOR, "--replicas=1");
            Shell.kubectl("-n", Rig.OPERATOR_NAMESPACE, "rollout", "status", Rig.OPERATOR);
        }
        awaitRefusals();
        assertThat(bundle()).isEqualTo(bundle);
        space.await("bad", "Invalid", "line 2, column 1");

        space.kubectl("label", "pump/bad", "team=a");
        space.edit("pump/bad", "{state: Stopped}");
        space.kubectl("delete", "pump/bad");
    }

    @Test
    void whatTheOperatorAddsIsNoDriftAndComesBackAfterAReplace() {
        String shipped = Shell.kubectl("apply", "view-last-applied", CONFIGURATION, "-o", "json");
        Shell.run("kubectl", shipped, "diff", "-f", "-").orFail();
        String bundle = bundle();
        Shell.run("kubectl", shipped, "apply", "-f", "-").orFail();
        assertThat(bundle()).isNotEmpty().isEqualTo(bundle);

        Shell.run("kubectl", shipped, "replace", "--save-config", "-f", "-").orFail();
        eventually().until(WebhookIT::bundle, bundle::equals);
        awaitRefusals();
    }

    private static String bundle() {
        return Shell.kubectl("get", CONFIGURATION, "-o", "jsonpath={.webhooks[0].clientConfig.caBundle}");
    }
}
