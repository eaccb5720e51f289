package io.pumphouse.model.plan;

import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.model.Json;
import io.pumphouse.model.MemberId;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.option.Options;
import io.pumphouse.model.option.StartPosition;
import io.pumphouse.model.report.StateMark;
import io.pumphouse.model.type.Column;
import io.pumphouse.model.type.SqlType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlanFilesTest {
    @TempDir
    Path directory;

    @Test
    void aPlanComesBackEqual() throws IOException {
        RuntimePlan plan = plan("x");
        write(PlanFiles.shards(plan));
        assertThat(PlanFiles.read(directory)).contains(new PlanFiles.Delivered(plan, PlanFiles.hash(plan)));
    }

    @Test
    void shardsOfTwoPlansAreNeverMixed() throws IOException {
        RuntimePlan first = plan(noise(1));
        List<byte[]> shards = PlanFiles.shards(first);
        assertThat(shards).hasSize(2).allMatch(shard -> shard.length < 1 << 20);
        write(shards);
        assertThat(PlanFiles.read(directory).orElseThrow().hash()).isEqualTo(PlanFiles.hash(first));
        write(PlanFiles.shards(plan(noise(2))).subList(0, 1));
        assertThat(PlanFiles.read(directory)).isEmpty();
    }

    @Test
    void aMarkComesBackEqual() {
        StateMark mark = new StateMark("a", 7, Map.of(MemberId.pump("shop", "p"), 2L));
        assertThat(Json.read(Json.write(mark), StateMark.class)).isEqualTo(mark);
    }

    private void write(List<byte[]> shards) throws IOException {
        for (int i = 0; i < shards.size(); i++) {
            Files.write(directory.resolve(PlanFiles.shardName(i)), shards.get(i));
        }
    }

    private static String noise(int seed) {
        byte[] bytes = new byte[1_200_000];
        new Random(seed).nextBytes(bytes);
        return Base64.getEncoder().encodeToString(bytes);
    }

    private static RuntimePlan plan(String literal) {
        List<Column> columns = List.of(Column.nullable("tags", SqlType.array(SqlType.decimal(20, 2))));
        StreamPlan in = new StreamPlan(
                new QualifiedName("shop", "in"),
                columns,
                RowtimePlan.ARRIVAL,
                new ForeignPlan("file", "JSON", Options.of(Map.of("DIRECTORY", "in"))));
        StreamPlan out = new StreamPlan(new QualifiedName("shop", "out"), columns, RowtimePlan.ARRIVAL, null);
        StepPlan query = new StepPlan.Calc(
                "calc",
                new StepPlan.Scan("scan", in.name(), columns, List.of(0)),
                null,
                List.of(new Expr.Literal(literal, SqlType.VARCHAR), new Expr.Rowtime()),
                columns);
        PumpPlan pump = new PumpPlan(
                MemberId.pump("shop", "p"),
                0,
                true,
                OnError.STOP,
                StartPosition.LATEST,
                null,
                List.of(in),
                query,
                out,
                Options.NONE);
        return new RuntimePlan(
                RuntimePlan.VERSION,
                new QualifiedName("shop", "default"),
                RuntimeSettings.DEFAULT,
                List.of(),
                List.of(new PipelinePlan(List.of(pump), List.of())));
    }
}
