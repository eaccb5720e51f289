package io.pumphouse.flink;

import io.pumphouse.engine.exchange.Parcel;
import io.pumphouse.spi.SourceContext;
import java.util.concurrent.Semaphore;
import org.apache.flink.api.common.operators.SlotSharingGroup;
import org.apache.flink.api.common.typeinfo.PrimitiveArrayTypeInfo;
import org.apache.flink.api.common.typeinfo.TypeInformation;
import org.apache.flink.api.java.functions.KeySelector;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.streaming.api.datastream.DataStream;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.functions.source.legacy.ParallelSourceFunction;
import org.apache.flink.streaming.api.graph.StreamGraph;

/** The shape of every job: a line of stages, each with a task for every worker, any of which may send to any of the next. */
final class StageGraph {
    private static final TypeInformation<byte[]> PARCELS = PrimitiveArrayTypeInfo.BYTE_PRIMITIVE_ARRAY_TYPE_INFO;

    private StageGraph() {}

    static JobGraph of(String name, StageTask.Opener opener, int stages, int workers) {
        StreamExecutionEnvironment flink = new StreamExecutionEnvironment(FlinkSettings.job(workers));
        // Slots are cut to measure, so no number of them limits the pipelines; they share the heap by their own budget.
        DataStream<byte[]> parcels = flink.addSource(new Barriers(), "barriers", PARCELS)
                .slotSharingGroup(SlotSharingGroup.newBuilder("worker")
                        .setCpuCores(1)
                        .setTaskHeapMemoryMB(1)
                        .build());
        for (int stage = 0; stage < stages; stage++) {
            DataStream<byte[]> input =
                    stage == 0 ? parcels : parcels.partitionCustom((target, count) -> target, new Target());
            parcels = input.transform("stage " + stage, PARCELS, new StageOperator(opener, stage));
        }
        StreamGraph graph = flink.getStreamGraph();
        graph.setJobName(name);
        return graph.getJobGraph();
    }

    private static final class Target implements KeySelector<byte[], Integer> {
        private static final long serialVersionUID = 1;

        @Override
        public Integer getKey(byte[] parcel) {
            return Parcel.target(parcel);
        }
    }

    /** Where barriers enter. The first stage reads the real sources, since a Flink source cannot emit just before a barrier. */
    private static final class Barriers implements ParallelSourceFunction<byte[]> {
        private static final long serialVersionUID = 1;

        private final Semaphore cancelled = new Semaphore(0);

        @Override
        public void run(SourceContext<byte[]> context) throws InterruptedException {
            cancelled.acquire();
        }

        @Override
        public void cancel() {
            cancelled.release();
        }
    }
}
