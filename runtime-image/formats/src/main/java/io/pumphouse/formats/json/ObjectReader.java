package io.pumphouse.formats.json;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.SerializedString;
import io.pumphouse.formats.text.BadRecords;
import io.pumphouse.formats.text.Scalars;
import io.pumphouse.model.type.Column;
import io.pumphouse.spi.BadValueException;
import io.pumphouse.spi.Field;
import io.pumphouse.spi.batch.Vector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the members of a JSON object into the columns that their names, or paths through them, lead to. */
final class ObjectReader {
    private static final int MAX_REMEMBERED_NAMES = 512;

    /** A declared name. It fills a column, leads to an inner object, or is of no use to any query. */
    private static final class Target {
        final String name;

        @Nullable
        ValueReader value;

        @Nullable
        ObjectReader inner;

        String columnName = "";
        int index;

        /** The last object in which the name was spelled exactly. */
        long exactIn;

        /** What was wrong with the value of an inexact name, which counts unless the exact one follows. */
        @Nullable
        BadValueException fault;

        Target(String name) {
            this.name = name;
        }
    }

    /** A name met in the data. Objects tend to repeat their order, and Jackson checks an expected name much faster. */
    private static final class Member {
        final SerializedString name;
        final @Nullable Target target;
        final boolean declared;
        final boolean exact;
        Member next = this;

        Member(String name, @Nullable Target target) {
            this.name = new SerializedString(name);
            this.target = target == null || (target.value == null && target.inner == null) ? null : target;
            declared = target != null;
            exact = target != null && target.name.equals(name);
        }
    }

    private final Scalars scalars;
    private final List<Target> targets = new ArrayList<>();
    private final Map<String, Member> members = new HashMap<>();
    private final Member beforeFirst = new Member("", null);
    private int[] filled = new int[0];
    private Field[] required = new Field[0];
    private long objects;
    private boolean faults;
    private boolean metDeclared;

    ObjectReader(Scalars scalars) {
        this.scalars = scalars;
    }

    static ObjectReader of(List<Column> columns, Scalars scalars) {
        ObjectReader reader = new ObjectReader(scalars);
        Field.all(columns).forEach(field -> reader.add(List.of(field.column().name()), field));
        return reader;
    }

    /** Returns false, and changes nothing, if another column's path is this one, or starts it, or continues it. */
    boolean add(List<String> path, Field field) {
        Target target = targets.stream()
                .filter(known -> known.name.equals(path.get(0)))
                .findFirst()
                .orElse(null);
        if (target == null) {
            target = new Target(path.get(0));
            targets.add(target);
        }
        if (!field.used()) {
            return true;
        }
        if (target.value != null || (target.inner != null && path.size() == 1)) {
            return false;
        }
        if (path.size() == 1) {
            target.value = new ValueReader(field.column().type(), scalars);
            target.index = field.index();
            target.columnName = field.column().name();
        } else {
            target.inner = target.inner == null ? new ObjectReader(scalars) : target.inner;
            if (!target.inner.add(path.subList(1, path.size()), field)) {
                return false;
            }
        }
        filled = IntStream.concat(IntStream.of(filled), IntStream.of(field.index()))
                .toArray();
        if (!field.column().nullable()) {
            required = Stream.concat(Stream.of(required), Stream.of(field)).toArray(Field[]::new);
        }
        return true;
    }

    /** Reads from after the opening brace to the closing one. What is missing is NULL. */
    void read(JsonTokens in, Vector[] vectors, int row) throws IOException {
        readLeniently(in, vectors, row);
        checkRequired(vectors, row);
    }

    /** As {@link #read}, before {@link #checkRequired}. Returns whether any member had a declared name. */
    boolean readLeniently(JsonTokens in, Vector[] vectors, int row) throws IOException {
        clear(vectors, row);
        readMembers(in, vectors, row);
        return metDeclared;
    }

    boolean declares(String name) {
        return find(name) != null;
    }

    void checkRequired(Vector[] vectors, int row) {
        for (Field field : required) {
            if (vectors[field.index()].nulls[row]) {
                throw BadRecords.missing(field.column().name());
            }
        }
    }

    private void clear(Vector[] vectors, int row) {
        for (int index : filled) {
            vectors[index].setNull(row);
        }
    }

    private void readMembers(JsonTokens in, Vector[] vectors, int row) throws IOException {
        objects++;
        metDeclared = false;
        if (faults) {
            targets.forEach(target -> target.fault = null);
            faults = false;
        }
        for (Member member = next(in, beforeFirst); member != null; member = next(in, member)) {
            JsonToken token = in.valueToken();
            Target target = member.target;
            metDeclared |= member.declared;
            if (target == null || (!member.exact && target.exactIn == objects)) {
                in.skipValue();
            } else if (member.exact) {
                target.exactIn = objects;
                readValue(in, token, target, vectors, row);
            } else {
                readTentatively(in, token, target, vectors, row);
            }
        }
        if (faults) {
            throwStandingFault();
        }
    }

    private @Nullable Member next(JsonTokens in, Member previous) throws IOException {
        Member expected = previous.next;
        if (in.nextFieldName(expected.name)) {
            return expected;
        }
        return in.currentToken() == JsonToken.END_OBJECT ? null : learn(in.currentName(), previous);
    }

    private Member learn(String name, Member previous) {
        Member member = members.get(name);
        if (member == null) {
            Target target = find(name);
            // Jackson cannot expect a name with half of a surrogate pair.
            if (members.size() >= MAX_REMEMBERED_NAMES || name.chars().anyMatch(c -> Character.isSurrogate((char) c))) {
                member = new Member(name, target);
                member.next = beforeFirst.next;
                return member;
            }
            member = new Member(name, target);
            members.put(name, member);
        }
        previous.next = member;
        return member;
    }

    private @Nullable Target find(String name) {
        Target found = null;
        for (Target target : targets) {
            if (target.name.equals(name) || (found == null && target.name.equalsIgnoreCase(name))) {
                found = target;
            }
        }
        return found;
    }

    private static void readValue(JsonTokens in, JsonToken token, Target target, Vector[] vectors, int row)
            throws IOException {
        if (target.value == null) {
            requireNonNull(target.inner).readInner(in, token, vectors, row);
            return;
        }
        try {
            target.value.read(in, token, vectors[target.index], row);
        } catch (BadValueException e) {
            throw BadRecords.inColumn(target.columnName, e);
        }
    }

    private void readInner(JsonTokens in, JsonToken token, Vector[] vectors, int row) throws IOException {
        clear(vectors, row);
        if (token == JsonToken.START_OBJECT) {
            readMembers(in, vectors, row);
        } else {
            in.skipValue();
        }
    }

    private void readTentatively(JsonTokens in, JsonToken token, Target target, Vector[] vectors, int row)
            throws IOException {
        JsonStreamContext object =
                token.isStructStart() ? in.getParsingContext().getParent() : in.getParsingContext();
        try {
            readValue(in, token, target, vectors, row);
        } catch (BadValueException e) {
            target.fault = e;
            faults = true;
            in.returnTo(object);
        }
    }

    private void throwStandingFault() {
        for (Target target : targets) {
            if (target.fault != null && target.exactIn != objects) {
                throw target.fault;
            }
        }
    }
}
