package io.pumphouse.operator.rollout;

import io.fabric8.kubernetes.api.model.Pod;
import io.pumphouse.model.report.RuntimeReport;
import java.io.IOException;

/** Asks a pod how its members fare. */
public interface Reports {
    /** The pod answered, but has not seen its token yet. */
    final class UnknownTokenException extends IOException {
        private static final long serialVersionUID = 1L;

        UnknownTokenException() {
            super("it does not know its token yet");
        }
    }

    RuntimeReport fetch(Pod pod, String token) throws IOException, InterruptedException;
}
