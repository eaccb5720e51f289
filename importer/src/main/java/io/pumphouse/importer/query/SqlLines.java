package io.pumphouse.importer.query;

import io.pumphouse.importer.script.Place;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** SQL that is put together from several statements, and remembers where each of its lines came from. */
final class SqlLines {
    private final StringBuilder text = new StringBuilder();
    private final List<Place> origins = new ArrayList<>();

    /** A line belongs to the last piece that writes on it. */
    void add(String piece, Place start) {
        if (!origins.isEmpty() && !piece.startsWith("\n")) {
            origins.remove(origins.size() - 1);
        }
        int lines = (int) piece.chars().filter(c -> c == '\n').count();
        int first = !text.isEmpty() && piece.startsWith("\n") ? 1 : 0;
        IntStream.rangeClosed(first, lines).mapToObj(start::below).forEach(origins::add);
        text.append(piece);
    }

    void add(SqlLines other) {
        if (!origins.isEmpty()) {
            origins.remove(origins.size() - 1);
        }
        origins.addAll(other.origins);
        text.append(other.text);
    }

    boolean isEmpty() {
        return text.isEmpty();
    }

    String text() {
        return text.toString();
    }

    List<Place> origins() {
        return List.copyOf(origins);
    }
}
