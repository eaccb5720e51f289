package io.pumphouse.model.report;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a pod answers at {@link #PATH}. No text in it holds a secret.
 *
 * @param planHash of the plan that the members' reports are about; null before the first
 * @param mark null when the state could not be opened
 */
public record RuntimeReport(
        @Nullable String planHash, @Nullable StateMark mark, List<MemberReport> members) {
    public static final int PORT = 8080;
    public static final String PATH = "/report";

    /** The one path that needs no token. */
    public static final String HEALTH_PATH = "/healthz";
}
