package io.pumphouse.cli.run;

import io.pumphouse.cli.console.Console;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one pump or writer did in a run.
 *
 * @param causes the commonest of its dead letters
 */
public record MemberSummary(
        String name,
        String status,
        long rowsIn,
        long rowsOut,
        long deadLetters,
        @Nullable String delivery,
        @Nullable String trouble,
        List<String> causes) {
    String line() {
        List<String> parts = new ArrayList<>(
                List.of(status, Console.count(rowsIn, "row") + " in", Console.count(rowsOut, "row") + " out"));
        if (deadLetters > 0) {
            parts.add(Console.count(deadLetters, "dead letter"));
        }
        if (delivery != null) {
            parts.add(delivery);
        }
        return String.join(", ", parts) + (trouble == null ? "" : ": " + trouble);
    }
}
