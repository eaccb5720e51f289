package io.pumphouse.flink;

/** A task cannot reach the coordinator or the next stage. The cause lies elsewhere, so the task does not report it. */
final class JobEnding extends RuntimeException {
    private static final long serialVersionUID = 1;

    JobEnding(Exception cause) {
        super(cause);
    }
}
