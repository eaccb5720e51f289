package io.pumphouse.flink;

import io.pumphouse.local.crew.Briefing;
import io.pumphouse.local.crew.Desk;
import io.pumphouse.local.crew.Orders;
import io.pumphouse.local.crew.Status;
import io.pumphouse.model.Json;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.flink.api.common.functions.AggregateFunction;
import org.apache.flink.runtime.taskexecutor.GlobalAggregateManager;

/**
 * A task's line to its job's {@link Desk}. Flink lets a task run an aggregate function in the JobManager's process and wait
 * for the result; unlike operator events, that also works in the middle of a checkpoint.
 */
record Line(String job, GlobalAggregateManager jobManager) {
    /** Those of this process, by job. A TaskManager's pod has none. */
    private static final Map<String, Desk> DESKS = new ConcurrentHashMap<>();

    private static final byte[] NOTHING = new byte[0];

    static void connect(Desk desk) {
        DESKS.put(desk.job(), desk);
    }

    static void disconnect(String job) {
        DESKS.remove(job);
    }

    Optional<Desk> deskInThisProcess() {
        return Optional.ofNullable(DESKS.get(job));
    }

    Briefing briefing() {
        return call(NOTHING, Briefing.class);
    }

    Orders exchange(Status status) {
        return call(Json.write(status), Orders.class);
    }

    private <T> T call(byte[] request, Class<T> type) {
        try {
            byte[] answer = jobManager.updateGlobalAggregate("desk", request, new Clerk(job));
            if (answer.length == 0) {
                throw new IOException("the job is over");
            }
            return Json.read(answer, type);
        } catch (IOException e) {
            throw new JobEnding(e);
        }
    }

    /** The aggregate is just the last answer. */
    private record Clerk(String job) implements AggregateFunction<byte[], byte[], byte[]> {
        @Override
        public byte[] add(byte[] request, byte[] earlier) {
            Desk desk = DESKS.get(job);
            if (desk == null) {
                return NOTHING;
            }
            return Json.write(request.length == 0 ? desk.briefing() : desk.exchange(Json.read(request, Status.class)));
        }

        @Override
        public byte[] createAccumulator() {
            return NOTHING;
        }

        @Override
        public byte[] getResult(byte[] answer) {
            return answer;
        }

        @Override
        public byte[] merge(byte[] earlier, byte[] later) {
            return later;
        }
    }
}
