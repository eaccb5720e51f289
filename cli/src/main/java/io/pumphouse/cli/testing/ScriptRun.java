package io.pumphouse.cli.testing;

import io.pumphouse.cli.testing.standin.Ends;
import io.pumphouse.cli.testing.standin.Rehearsal;
import io.pumphouse.cli.testing.standin.Row;
import io.pumphouse.model.QualifiedName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Plays a script, and notes where the pumps depart from it. */
final class ScriptRun {
    private final Script script;
    private final Rehearsal rehearsal;
    private final String file;
    private final int line;
    private final Map<QualifiedName, Integer> checked = new HashMap<>();
    private final List<String> differences = new ArrayList<>();

    ScriptRun(Script script, Rehearsal rehearsal, String file, int line) {
        this.script = script;
        this.rehearsal = rehearsal;
        this.file = file;
        this.line = line;
    }

    /** Empty if the test passes. */
    List<String> play() {
        for (Script.Action action : script.actions) {
            if (action instanceof Script.Action.Arrive arrive) {
                rehearsal.arrive(arrive.stream(), arrive.input());
            } else if (action instanceof Script.Action.MoveClock move) {
                rehearsal.moveClockTo(move.micros());
            } else if (action instanceof Script.Action.Check check) {
                check(check.rows());
            } else if (action instanceof Script.Action.Settle) {
                rehearsal.settle();
            } else if (!rehearsal.finish()) {
                return whyUnfinished();
            }
        }
        List<String> letters = script.letters.differences(rehearsal.deadLetters());
        if (!letters.isEmpty()) {
            note(line, "dead letters: missing (-) and unexpected (+)", letters);
        }
        return differences;
    }

    /** A stream's rows are checked once each, while a table is checked whole. */
    private void check(ExpectedRows expected) {
        rehearsal.settle();
        QualifiedName stream = expected.end.name();
        List<Row> all = rehearsal.written(stream);
        int from = expected.end.use() == Ends.Use.MERGED ? 0 : checked.getOrDefault(stream, 0);
        checked.put(stream, all.size());
        List<String> diff = expected.differences(all.subList(from, all.size()), script.ordered);
        if (!diff.isEmpty()) {
            note(expected.line, stream.name() + ": " + diff.get(0), diff.subList(1, diff.size()));
        }
    }

    private List<String> whyUnfinished() {
        List<String> troubles = new ArrayList<>();
        rehearsal.troubles().forEach((member, trouble) -> troubles.add(member + ": " + trouble.message()));
        differences.clear();
        note(line, "the pumps did not run to the end of their input", troubles);
        return differences;
    }

    private void note(int at, String heading, List<String> details) {
        differences.add(file + ":" + at + ": " + heading);
        details.forEach(detail -> differences.add("  " + detail));
    }
}
