package io.pumphouse.architecture;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.time.Instant;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
    private static final JavaClasses PUMPHOUSE = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("io.pumphouse");

    private static String[] packages(String names) {
        return Arrays.stream(names.split(" "))
                .map(name -> "io.pumphouse." + name + "..")
                .toArray(String[]::new);
    }

    @ParameterizedTest(name = "{0} is used only by {1}")
    @CsvSource({
        "crds,      planner operator importer cli",
        "planner,   operator importer cli",
        "importer,  cli",
        "operator,  operator",
        "spi,       engine formats files stores sockets aws connector queue local flink app cli",
        "engine,    queue local flink app cli",
        "queue,     app cli embedding",
        "formats,   connector.hive connector.snowflake connector.mongodb",
        "files,     stores connector",
        "stores,    connector",
        "sockets,   connector queue",
        "aws,       stores connector",
        "connector, connector",
        "local,     flink app cli",
        "flink,     cli",
        "app,       cli",
        "cli,       embedding"
    })
    void theArrowsPointOneWay(String module, String users) {
        classes()
                .that()
                .resideInAnyPackage(packages(module))
                .should()
                .onlyHaveDependentClassesThat()
                .resideInAnyPackage(packages(module + " " + users))
                .check(PUMPHOUSE);
    }

    @ParameterizedTest(name = "{0} is used only by {1}")
    @CsvSource({
        "org.apache.calcite, planner.sql",
        "io.quarkus,         operator",
        "io.javaoperatorsdk, operator",
        "io.prometheus,      operator app.metrics",
        "org.bouncycastle,   operator.webhook",
        "io.fabric8,         crds planner operator importer cli",
        "org.apache.kafka,   connector.kafka",
        "org.apache.flink,   flink",
        "org.rocksdb,        local.store",
        "org.codehaus,       engine.expression",
        "com.zaxxer,         connector.jdbc",
        "org.postgresql,     connector.jdbc",
        "com.ctc.wstx,       formats.xml",
        "org.apache.avro,    formats.binary.avro",
        "org.apache.parquet, formats.columnar",
        "org.apache.orc,     formats.columnar connector.hive",
        "org.apache.hadoop,  formats.columnar stores connector.hive",
        "org.apache.sshd,    stores",
        "com.azure,          stores",
        "software.amazon.awssdk, aws stores connector.kinesis",
        "com.hivemq,         connector.mqtt",
        "com.rabbitmq,       connector.rabbitmq",
        "jakarta.jms,        connector.jms",
        "jakarta.mail,       connector.mail",
        "org.apache.pulsar,  connector.pulsar",
        "com.mongodb,        connector.mongodb"
    })
    void eachLibraryStaysInItsPlace(String library, String users) {
        noClasses()
                .that()
                .resideOutsideOfPackages(packages(users))
                .should()
                .dependOnClassesThat()
                .resideInAPackage(library + "..")
                .check(PUMPHOUSE);
    }

    @Test
    void noConnectorUsesAnother() {
        slices().matching("io.pumphouse.connector.(*)..")
                .should()
                .notDependOnEachOther()
                .check(PUMPHOUSE);
    }

    @Test
    void theEngineOwnsNoThreads() {
        noClasses()
                .that()
                .resideInAnyPackage(packages("engine"))
                .should()
                .callMethod(Thread.class, "start")
                .orShould()
                .dependOnClassesThat()
                .haveNameMatching("java\\.util\\.concurrent\\..*(Executor|Pool).*")
                .check(PUMPHOUSE);
    }

    @Test
    void thePlannerIsAPureFunction() {
        noClasses()
                .that()
                .resideInAnyPackage(packages("planner"))
                .should()
                .dependOnClassesThat()
                .haveNameMatching("java\\.nio\\.file\\.Files|java\\.net\\..*Socket|.*\\.KubernetesClient")
                .orShould()
                .callMethod(Instant.class, "now")
                .check(PUMPHOUSE);
    }
}
