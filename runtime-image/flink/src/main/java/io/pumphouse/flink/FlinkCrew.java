package io.pumphouse.flink;

import io.pumphouse.local.crew.Crew;
import io.pumphouse.local.crew.Desk;
import java.nio.file.Path;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Workers that Flink runs, with a job for each pipeline. */
final class FlinkCrew implements Crew {
    private final FlinkCluster cluster;
    private final int size;
    private final int taskManagers;
    private final Path shared;
    private final Set<String> claimed = ConcurrentHashMap.newKeySet();

    FlinkCrew(FlinkCluster cluster, int size, int taskManagers, Path shared) {
        this.cluster = cluster;
        this.size = size;
        this.taskManagers = taskManagers;
        this.shared = shared;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public Path shared() {
        return shared;
    }

    @Override
    public Optional<String> shortage() {
        int present = cluster.taskManagers();
        return present >= taskManagers
                ? Optional.empty()
                : Optional.of("its workers, of which " + present + " of " + taskManagers
                        + " have joined; see why the other pods do not run");
    }

    @Override
    public Job start(Desk desk, int stages) {
        Line.connect(desk);
        return cluster.start(desk.job(), new SectionTask.Opening(desk.job()), stages, size);
    }

    @Override
    public void claim(String job) {
        claimed.add(job);
    }

    @Override
    public void release(String job) {
        Line.disconnect(job);
        claimed.remove(job);
    }

    @Override
    public boolean isClaimed(String job) {
        return claimed.contains(job);
    }
}
