package io.pumphouse.conformance;

import io.pumphouse.flink.FlinkCluster;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;

/** The same scripts on Flink. Each restart changes the number of workers, between two and three. */
class ScriptsOnFlinkIT extends ScriptTest {
    private static FlinkCluster flink;
    private static List<Puppets> crews;

    @BeforeAll
    static void startFlink() throws IOException {
        flink = FlinkCluster.inProcess(3);
        crews = List.of(new Puppets(flink, 2), new Puppets(flink, 3));
    }

    @AfterAll
    static void stopFlink() {
        flink.close();
    }

    @Override
    Session newSession() {
        return new FlinkSession(crews);
    }
}
