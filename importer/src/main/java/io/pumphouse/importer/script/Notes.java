package io.pumphouse.importer.script;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Collects notes, each once, though a view is converted for each of its readers. */
public final class Notes {
    private final Set<Note> notes = new LinkedHashSet<>();

    public void warn(Place place, String message) {
        add(new Note(place, false, message, List.of()));
    }

    public void error(Place place, String message) {
        add(new Note(place, true, message, List.of()));
    }

    public void add(Note note) {
        notes.add(note);
    }

    public List<Note> all() {
        return List.copyOf(notes);
    }
}
