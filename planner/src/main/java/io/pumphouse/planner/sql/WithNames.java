package io.pumphouse.planner.sql;

import java.util.ArrayDeque;
import java.util.Deque;

/** The names of WITH, as the text is read. Each holds from the end of its definition to the bracket around its WITH. */
final class WithNames {
    private record Name(String text, int depth) {}

    private final Deque<Name> beingDefined = new ArrayDeque<>();
    private final Deque<Name> inForce = new ArrayDeque<>();
    private String latest = "";

    void declare(String name) {
        latest = name;
    }

    /** @param depth that of the WITH */
    void openDefinition(int depth) {
        beingDefined.push(new Name(latest, depth));
    }

    void returnTo(int depth) {
        while (!inForce.isEmpty() && inForce.element().depth() > depth) {
            inForce.pop();
        }
        if (!beingDefined.isEmpty() && beingDefined.element().depth() == depth) {
            inForce.push(beingDefined.pop());
        }
    }

    boolean hides(String stream) {
        return inForce.stream().anyMatch(name -> name.text().equalsIgnoreCase(stream));
    }
}
