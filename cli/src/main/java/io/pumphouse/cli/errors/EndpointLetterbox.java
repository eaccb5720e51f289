package io.pumphouse.cli.errors;

import io.pumphouse.app.Endpoints;
import io.pumphouse.cli.cluster.Tunnel;
import io.pumphouse.local.pipeline.Replay;
import io.pumphouse.model.report.DeadLetter;
import java.io.IOException;
import java.time.Duration;
import java.util.List;

/** Dead letters behind a runtime's endpoints. */
public record EndpointLetterbox(Tunnel tunnel) implements Letterbox {
    private static final Duration ANSWER_LIMIT = Duration.ofSeconds(30);
    private static final Duration REPLAY_LIMIT = Duration.ofMinutes(30);

    @Override
    public List<DeadLetter> page(long afterId) throws IOException {
        return List.of(call("GET", "?after=" + afterId, ANSWER_LIMIT, DeadLetter[].class));
    }

    @Override
    public Replay.Outcome replay() throws IOException {
        return call("POST", "", REPLAY_LIMIT, Replay.Outcome.class);
    }

    @Override
    public long purge() throws IOException {
        return call("DELETE", "", ANSWER_LIMIT, Endpoints.Purged.class).count();
    }

    private <T> T call(String method, String query, Duration limit, Class<T> answer) throws IOException {
        return tunnel.call(method, Endpoints.ERRORS_PATH + tunnel.member() + query, limit, answer);
    }

    @Override
    public void close() throws IOException {
        tunnel.close();
    }
}
