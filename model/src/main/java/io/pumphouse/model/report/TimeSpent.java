package io.pumphouse.model.report;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where a member's time has gone since its pipeline last started, in milliseconds. Each total is of one thread, so two
 * reports give the share of the time between them that it was busy. None grows while there is no work.
 *
 * @param sources by stream, fetching and parsing while the source has a backlog
 * @param lookups by table, waiting for a database's answers
 * @param steps in its query, and in those of the pumps that it feeds through native streams
 * @param pipelineSteps in the queries of all the pumps that share its thread
 * @param checkpoints of its whole pipeline, on that thread too
 * @param sink formatting, writing and committing
 * @param sinkLagMillis no total, but the part of its lag now that rows wait for its sink
 * @param watermarkNowMicros no total, but its watermark, which the report itself gives only as of the last checkpoint
 * @param onWorkers workers run its pipeline's sources, lookups and steps, which are not measured there
 */
public record TimeSpent(
        Map<String, Long> sources,
        Map<String, Long> lookups,
        long steps,
        long pipelineSteps,
        long checkpoints,
        long sink,
        long sinkLagMillis,
        @Nullable Long watermarkNowMicros,
        boolean onWorkers) {}
