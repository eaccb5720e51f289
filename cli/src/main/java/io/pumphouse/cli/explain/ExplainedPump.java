package io.pumphouse.cli.explain;

import io.pumphouse.model.QualifiedName;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What {@code explain} says of a pump, as JSON has it. It holds no secret. */
public record ExplainedPump(
        QualifiedName pump,
        String status,
        @Nullable QualifiedName runtime,
        List<String> steps,
        List<String> state,
        List<String> time,
        List<String> delivery,
        List<Setting> variables,
        List<Owner> resources) {
    /** An option or a variable in force. */
    public record Setting(String name, String value, String origin) {}

    /** A stream or a writer that the pump uses. */
    public record Owner(String name, List<Setting> options) {}

    public List<String> lines() {
        List<String> lines = new ArrayList<>(List.of("Pump " + pump + ": " + status + ", in runtime " + runtime));
        section(lines, "Steps", steps);
        section(lines, "State", state.isEmpty() ? List.of("none") : state);
        section(lines, "Time", time);
        section(lines, "Delivery", delivery);
        section(lines, "Variables", aligned(variables));
        resources.forEach(owner -> section(lines, "Options of " + owner.name, aligned(owner.options)));
        return lines;
    }

    private static List<String> aligned(List<Setting> settings) {
        int width = settings.stream().mapToInt(each -> each.name.length()).max().orElse(0);
        return settings.stream()
                .map(each -> each.name + " ".repeat(width - each.name.length()) + " = " + each.value + "  ("
                        + each.origin + ")")
                .toList();
    }

    private static void section(List<String> lines, String heading, List<String> body) {
        if (!body.isEmpty()) {
            lines.add("");
            lines.add(heading);
            body.forEach(line -> lines.add("  " + line));
        }
    }
}
