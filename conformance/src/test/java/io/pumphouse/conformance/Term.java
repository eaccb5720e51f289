package io.pumphouse.conformance;

import java.util.List;
import java.util.stream.Stream;

/** A piece of SQL as a pump writes it and as H2 does, and the pieces that it was made from. */
record Term(String ours, String theirs, List<Term> operands) {
    Term(String ours, String theirs) {
        this(ours, theirs, List.of());
    }

    /** Reads {@code ours => theirs}, or one text that serves both. */
    static Term of(String text) {
        String[] spellings = text.split(" => ", 2);
        return new Term(spellings[0], spellings[spellings.length - 1]);
    }

    /** Its operands, theirs, and so on. */
    Stream<Term> parts() {
        return operands.stream().flatMap(operand -> Stream.concat(Stream.of(operand), operand.parts()));
    }
}
