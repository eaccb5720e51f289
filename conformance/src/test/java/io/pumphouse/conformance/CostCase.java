package io.pumphouse.conformance;

import io.pumphouse.engine.step.Receiver;
import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.plan.Operator;
import io.pumphouse.model.plan.StepPlan;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.spi.batch.Batch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** A line of costs.txt. */
record CostCase(String heading, String line, String query) {
    static List<CostCase> all() throws IOException {
        List<CostCase> cases = new ArrayList<>();
        String[] heading = {};
        for (String line : Files.readAllLines(Path.of("src/test/resources/costs.txt"))) {
            if (line.startsWith("== ")) {
                heading = line.substring(3).split(": ", 2);
            } else if (!line.isEmpty() && !line.startsWith("#")) {
                String template = heading.length > 1 ? heading[1] : "SELECT ? FROM s";
                cases.add(
                        new CostCase(heading[0], line, line.startsWith("SELECT") ? line : template.replace("?", line)));
            }
        }
        return cases;
    }

    /** Counts its results, and keeps none. */
    static final class Pump extends Session {
        long results;

        Pump() {
            stream("s", UntunedRows.COLUMNS).table("labels", "number INTEGER, label VARCHAR");
        }

        void feed(Batch batch) {
            scans().forEach(scan -> atScan(scan.id(), entry -> entry.accept(batch)));
            watermark(batch.rowtimes()[batch.count() - 1] - 5_000_000);
        }

        void end() {
            watermark(Receiver.END_OF_TIME);
        }

        @Override
        public synchronized void accept(Batch batch) {
            results += batch.count();
        }
    }

    Pump start() {
        Pump pump = new Pump();
        pump.send(
                "labels",
                IntStream.range(0, 500).mapToObj(i -> i + " | no. " + i).toList());
        pump.stream("t", "result " + resultType(pump)).pump("INSERT INTO t " + query);
        return pump;
    }

    /** A plan without an engine, in which the result is an array's element. */
    StepPlan.Calc plan(Session session) {
        return (StepPlan.Calc) session.stream("sizes", "size INTEGER")
                .compile("INSERT INTO sizes WITH q (x) AS (" + query + ") SELECT CARDINALITY(ARRAY[x]) FROM q");
    }

    /** The target gets the result's own type, so that no conversion is timed. */
    private SqlType resultType(Session session) {
        Expr part = plan(session).projections().get(0);
        while (!(part instanceof Expr.Call call && call.operator() == Operator.ARRAY)) {
            part = part.children().get(0);
        }
        return part.children().get(0).type();
    }
}
