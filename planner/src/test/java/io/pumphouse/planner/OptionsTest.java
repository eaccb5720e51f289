package io.pumphouse.planner;

import static io.pumphouse.planner.Cluster.COLUMNS;
import static io.pumphouse.planner.Cluster.configMap;
import static io.pumphouse.planner.Cluster.pump;
import static io.pumphouse.planner.Cluster.qualify;
import static io.pumphouse.planner.Cluster.secret;
import static io.pumphouse.planner.Cluster.server;
import static io.pumphouse.planner.Cluster.started;
import static io.pumphouse.planner.Cluster.stream;
import static io.pumphouse.planner.Cluster.topic;
import static io.pumphouse.planner.Cluster.withKafka;
import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.crds.OptionStatus;
import io.pumphouse.model.option.OptionValue;
import io.pumphouse.planner.api.PlanningMode;
import io.pumphouse.planner.api.References;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OptionsTest {
    private final Cluster cluster = withKafka();

    @Test
    void layersWinInOrderAndShowTheirOrigin() {
        cluster.apply(
                configMap(
                        "low",
                        "client_id: low, 'k.properties': \"bootstrap.servers=a:1\\nTLS=true\\nSEPARATOR=;\\ngone_PATH=$.x\""),
                configMap("high", "id: \"high\\n\""),
                secret("login", "PASSWORD: \"hunter2\\r\\n\""),
                server(
                        "kafka",
                        "type: kafka, options: {SEED_BROKERS: 'b:2'}, optionsFrom: [{configMapRef: {name: low}}, {secretRef: {name: login}}]"),
                stream(
                        "orders",
                        COLUMNS
                                + ", server: kafka, options: {topic: 1.50, FORMAT_TYPE: Json, CITY_PATH: $.town, TRANSACTION_ROW_LIMIT: ignored},"
                                + " optionsFrom: [{option: CLIENT_ID, configMapKeyRef: {name: high, key: id}}]"),
                started("p", "orders", "results"));

        assertThat(cluster.pumpPlan("p").inputs().get(0).foreign().format()).isEqualTo("JSON");
        assertThat(cluster.sourceOptions("p"))
                .isEqualTo(Map.of(
                        "SEED_BROKERS", new OptionValue("b:2", false, true),
                        "TLS", new OptionValue("true", false, true),
                        "PASSWORD", new OptionValue("hunter2", true, true),
                        "CLIENT_ID", new OptionValue("high", false, false),
                        "TOPIC", new OptionValue("1.5", false, false),
                        "city_PATH", new OptionValue("$.town", false, false)));
        assertThat(cluster.verdict("ForeignStream", "orders").options())
                .contains(
                        new OptionStatus("TLS", "true", "ConfigMap shop/low key k.properties"),
                        new OptionStatus("PASSWORD", "***", "Secret shop/login"),
                        new OptionStatus("SEED_BROKERS", "b:2", "ForeignServer shop/kafka"),
                        new OptionStatus("STARTING_TIME", "EARLIEST", "default"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            server: kafka, options: {TOPIC: t, PARSER: json, CLEINT_ID: x} | spec.options.CLEINT_ID | did you mean CLIENT_ID?
            server: kafka, options: {TOPIC: t, PARSER: jsno} | spec.options.PARSER | not 'jsno'; did you mean JSON?
            server: kafka, options: {PARSER: json} | spec.options | option TOPIC is required to read
            server: kafka, options: {TOPIC: t, topic: u, PARSER: json} | spec.options.topic | are the same option
            server: kafka, options: {TOPIC: [t], PARSER: json} | spec.options.TOPIC | a string, a number or a boolean
            server: kafka, options: {TOPIC: t, PARSER: json, SEPARATOR: ;} | spec.options.SEPARATOR | is for CSV
            server: kafka, options: {TOPIC: t, PARSER: json, cty_PATH: $.a} | spec.options.cty_PATH | did you mean city_PATH?
            server: kafka, options: {TOPIC: t, FORMAT_TYPE: json, cty_PATH: $.a} | spec.options.cty_PATH | did you mean city_PATH?
            server: kafka, options: {TOPIC: t, FORMATTER: json, TRANSACTION_ROWTIME_LIMIT: 1} | spec.options.TRANSACTION_ROWTIME_LIMIT | checkpointInterval
            server: kafka, options: {TOPIC: t, PARSER: json, Kafka.Consumer.Config: a} | spec.options.Kafka.Consumer.Config | optionsFrom
            server: FILE_SERVER, options: {DIRECTORY: d, PARSER: csv, FILENAME_PATTERN: 'a*.csv'} | spec.options.FILENAME_PATTERN | write 'a.*\\.csv'
            server: kafka, options: {TOPIC: t, PARSER: json, SCHEMA_JAR: a.jar} | spec.options.SCHEMA_JAR | protoc --include_imports
            server: kafka, options: {TOPIC: t, PARSER: orc} | spec.options | needs whole files, which the kafka connector
            server: FILE_SERVR | spec.server | did you mean FILE_SERVER?
            server: QUEUE, rowtime: {column: id} | spec.rowtime.column | declare it as TIMESTAMP
            server: QUEUE, rowtime: {lateness: soon} | spec.rowtime.lateness | must be a duration
            server: QUEUE, mode: Table | spec.mode | connector has no tables
            server: QUEUE, optionsFrom: [{option: NAME}] | spec.optionsFrom.0 | exactly one of
            options: {TOPIC: t} | spec.server | need a server
            """)
    void anErrorNamesTheFieldAndTheFix(String spec, String field, String message) {
        cluster.apply(stream("s", COLUMNS + ", " + spec));

        assertThat(cluster.verdict("ForeignStream", "s").errors())
                .singleElement()
                .satisfies(error -> {
                    assertThat(String.join(".", error.field())).isEqualTo(field);
                    assertThat(error.message()).contains(message);
                });
    }

    @Test
    void fieldsThatNoSchemaHasCheckedAreRefusedTogether() {
        cluster.apply(pump("p", "", "epoch: -1, from: yesterday, until: never, runtime: shop/a/b"));

        assertThat(cluster.verdict("Pump", "p").errors())
                .extracting(error -> error.field().get(1))
                .containsExactly("sql", "epoch", "from", "until", "runtime");
    }

    @Test
    void metadataColumnsMustHaveTheirTypeAndName() {
        cluster.apply(stream(
                "s",
                "columns: \"id INTEGER,\\n  kafka_offset DATE, SQLSTREAM_PROV_KAFKA_OFSET BIGINT\","
                        + " server: kafka, options: {TOPIC: t, PARSER: json}"));

        assertThat(cluster.status("ForeignStream", "s"))
                .contains(
                        "spec.columns line 2, column 3: column kafka_offset",
                        "declare it as BIGINT",
                        "did you mean SQLSTREAM_PROV_KAFKA_OFFSET?");
    }

    @Test
    void aParsersColumnMustHaveItsTypeAndAllowNull() {
        cluster.apply(stream(
                "s",
                "columns: \"id INTEGER, sqlstream_prov_line_number BIGINT NOT NULL, SQLSTREAM_PROV_PARSE_TEXT DATE,"
                        + " SQLSTREAM_PROV_PARSE_POSITON BIGINT\", server: kafka, options: {TOPIC: t, PARSER: json}"));

        assertThat(cluster.status("ForeignStream", "s"))
                .contains(
                        "declare it as BIGINT or INTEGER, without NOT NULL",
                        "declare it as VARCHAR",
                        "did you mean SQLSTREAM_PROV_PARSE_POSITION?");
    }

    @Test
    void usingAStreamTheWrongWayRoundHarmsOnlyThatPump() {
        cluster.apply(
                started("good", "orders", "results"),
                stream("q", COLUMNS + ", server: QUEUE"),
                started("bad", "q", "orders"));

        assertThat(cluster.status("Pump", "bad")).contains("FORMATTER is required");
        assertThat(cluster.status("ForeignStream", "orders")).startsWith("VALID");
        assertThat(cluster.running()).containsExactly("good");
    }

    @Test
    void aPumpSetsVariablesAndCommitLimits() {
        cluster.apply(pump(
                "p",
                "INSERT INTO results SELECT STREAM * FROM orders WHERE id > $(least AS INTEGER)",
                "options: {LEAST: 3, unused: 4, TRANSACTION_ROW_LIMIT: 50}"));

        assertThat(cluster.pumpPlan("p").variables().values()).containsOnlyKeys("LEAST");
        assertThat(cluster.pumpPlan("p")
                        .output()
                        .foreign()
                        .options()
                        .values()
                        .get("TRANSACTION_ROW_LIMIT")
                        .value())
                .isEqualTo("50");
    }

    @Test
    void offlineAnAbsentSecretIsAWarning() {
        Cluster offline = new Cluster(PlanningMode.OFFLINE);
        offline.apply(
                server("kafka", "type: kafka, optionsFrom: [{secretRef: {name: login}}]"),
                topic("orders", "PARSER: json"),
                topic("results", "FORMATTER: json"),
                pump(
                        "p",
                        "INSERT INTO results SELECT STREAM * FROM orders WHERE id > $(least AS INTEGER)",
                        "optionsFrom: [{secretRef: {name: limits}}]"));

        assertThat(offline.outcome.verdicts().values())
                .allSatisfy(verdict -> assertThat(verdict.errors()).isEmpty());
        assertThat(offline.verdict("ForeignServer", "kafka").warnings()).hasSize(1);
    }

    @Test
    void referencesCoverHeldAndAcceptedSpecs() {
        cluster.apply(
                server("kafka", "type: kafka, optionsFrom: [{secretRef: {name: typo}}, {configMapRef: {name: more}}]"));

        References references = Planner.references(cluster.resources(), cluster.outcome.accepted());
        assertThat(references.secrets()).containsExactlyInAnyOrder(qualify("login"), qualify("typo"));
        assertThat(references.configMaps()).containsExactly(qualify("more"));
    }
}
