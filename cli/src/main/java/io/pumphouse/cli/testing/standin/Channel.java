package io.pumphouse.cli.testing.standin;

import io.pumphouse.model.MemberId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Stands in for the topic, folder or table behind one stream. */
final class Channel {
    /** What its readers get: what the test gave, and what pumps wrote. */
    final List<Input> inputs = new ArrayList<>();

    final List<Row> written = new ArrayList<>();

    /** The pumps that write to it. It ends only after they have. */
    final Set<MemberId> writers = new HashSet<>();

    long idleAfterMillis;
    boolean ended;

    List<Row> givenRows() {
        return inputs.stream()
                .filter(Input.Values.class::isInstance)
                .map(input -> ((Input.Values) input).row())
                .toList();
    }
}
