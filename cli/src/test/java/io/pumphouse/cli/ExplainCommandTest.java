package io.pumphouse.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExplainCommandTest {
    private static final String SECRETS = """
            ---
            apiVersion: v1
            kind: Secret
            metadata: {name: planted, labels: {pumphouse.io/stream-options: "true"}}
            stringData: {word: "Hunter'2%x", pin: "731", rate: "9.0417", day: "2031-07-19", unit: quarter}
            ---
            apiVersion: v1
            kind: Secret
            metadata: {name: login}
            stringData: {SEED_BROKERS: "hunter-host:9092"}
            ---
            apiVersion: pumphouse.io/v1alpha1
            kind: ForeignServer
            metadata: {name: broker}
            spec:
              type: kafka
              options: {sasl.jaas.config: 'x.Login required password="hunter-jaas";'}
              optionsFrom: [{secretRef: {name: login}}]
            """;

    @TempDir
    Path root;

    private Invocation explain(String sql, String... lines) throws IOException {
        return Invocation.of(
                "explain", "-f", new Workspace(root).pump(sql, lines).manifest());
    }

    @Test
    void theManualShowsWhatItPrints() throws IOException {
        String out = Invocation.of("explain", "COUNT_ORDERS", "-f", Invocation.CHECKOUT.resolve("samples/orders"))
                .exits(0)
                .out();
        String manual = Files.readString(Invocation.CHECKOUT.resolve("docs/cli/explain.md"));
        assertThat(manual).contains("samples/orders\n" + out.substring(0, out.indexOf("  ESCAPE_FORMULAS")) + "  ...");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            city, amount FROM orders | State\\n  none
            city, SUM(amount) OVER (PARTITION BY city ROWS 2 PRECEDING) FROM orders \
                | keeps the newest 3 rows, for each city; no key is ever forgotten
            city, SUM(amount) OVER (RANGE INTERVAL '90' SECOND PRECEDING) FROM orders | keeps the rows of the last 1m30s
            city, COUNT(*) FROM orders WINDOWED BY STAGGER (PARTITION BY city RANGE INTERVAL '1' HOUR) \
                | keeps aggregates, for each city, until at most 1h after the key's first row
            a.city, b.amount FROM orders a LEFT JOIN orders OVER (RANGE INTERVAL '2' MINUTE PRECEDING) b USING (city) \
                | keeps left rows until the watermark is 0s past them; right rows until the watermark is 2m past them
            city, 1 FROM orders UNION ALL SELECT STREAM city, 2 FROM orders | ├ calc-1: select city
            * FROM TABLE(TOP_K_ITEMS_TUMBLING(CURSOR(SELECT STREAM * FROM orders), 'city', 3, 60)) \
                | rank the rows of each ROWTIME by COUNT(*), and keep 3
            city, anomaly_score FROM TABLE(RANDOM_CUT_FOREST(CURSOR(SELECT STREAM * FROM orders))) \
                | keeps 100 trees of at most 256 points
            """)
    void itSaysWhatIsKeptAndForHowLong(String select, String expected) throws IOException {
        assertThat(explain(">-\n    INSERT INTO results SELECT STREAM " + select)
                        .exits(0)
                        .out())
                .contains(expected.replace("\\n", "\n"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "'a' || $(word) || 'b', -$(pin AS INT) + 1 FROM orders WHERE city SIMILAR TO $(word)",
                "UPPER($(word)), 1 FROM orders WHERE amount IN ($(pin), 2) AND city LIKE $(word)",
                "city, amount / $(rate AS DECIMAL(6,4)) FROM orders WHERE ts > $(day) AND amount < $(rate AS DOUBLE)",
                "city || $(word), SUM(amount * $(pin AS INT)) FROM orders GROUP BY FLOOR(ts TO HOUR), city || $(word)",
                "city, COUNT(*) FILTER (WHERE city = $(word)) OVER (PARTITION BY amount + $(pin AS INT) ROWS 1 PRECEDING) FROM orders",
                "a.city, 1 FROM orders a JOIN orders b ON a.city = b.city || $(word) AND a.amount > $(pin AS INT)"
            })
    void noSecretIsShown(String select) throws IOException {
        Invocation explained = withSecrets(select).exits(0);
        assertThat(explained.out())
                .contains("$(", "at least once, since DELIVERY is AT_LEAST_ONCE")
                .containsPattern("word += \\*\\*\\*  \\(.*planted")
                .containsPattern("sasl.jaas.config += \\*\\*\\*")
                .containsPattern("SEED_BROKERS += \\*\\*\\*  \\(.*login");
        assertThat(explained.out() + explained.err()).doesNotContainPattern("(?i)hunter|731|9\\.?0417|2031|quarter");
    }

    @Test
    void aSecretThatPlanningWouldUseUpIsRefused() throws IOException {
        assertThat(withSecrets("city, YEAR(\"TIMESTAMPADD\"($(unit), 1, ts)) FROM orders")
                        .exits(1)
                        .err())
                .contains("cannot come from a secret")
                .doesNotContainIgnoringCase("quarter");
    }

    private Invocation withSecrets(String select) throws IOException {
        Workspace workspace = new Workspace(root)
                .pump(
                        ">-\n    INSERT INTO results SELECT STREAM " + select,
                        "optionsFrom: [{secretRef: {name: planted}}]\n" + SECRETS)
                .edit("FILE_SERVER\n  columns: city", "broker\n  columns: city")
                .edit("DIRECTORY: out", "TOPIC: results, DELIVERY: AT_LEAST_ONCE");
        return Invocation.of("explain", "-f", workspace.manifest());
    }

    @Test
    void aWriterWeakensDelivery() {
        assertThat(Invocation.of("explain", "-f", Invocation.CHECKOUT.resolve("samples/kafka"))
                        .exits(0)
                        .out())
                .contains("(net): best effort, since plain TCP does not acknowledge rows");
    }

    @Test
    void aWrongNameOrManifestIsAnError() throws IOException {
        assertThat(explain("INSERT INTO results SELECT STREAM town, 1 FROM orders")
                        .exits(1)
                        .err())
                .contains("town");
        Path manifest = new Workspace(root).pump(Workspace.COPY).manifest();
        assertThat(Invocation.of("explain", "mova", "-f", manifest).exits(1).err())
                .contains("no Pump mova; did you mean move?");
    }
}
