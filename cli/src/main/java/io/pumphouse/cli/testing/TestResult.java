package io.pumphouse.cli.testing;

import java.util.List;

/**
 * How one test went.
 *
 * @param details what went wrong, a line each
 */
public record TestResult(String file, int line, String name, Status status, double seconds, List<String> details) {
    /** An ERROR is a test that could not run. */
    public enum Status {
        PASS,
        FAIL,
        ERROR
    }
}
