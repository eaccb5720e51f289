package io.pumphouse.importer;

import io.pumphouse.importer.manifest.Origin;
import io.pumphouse.importer.script.Note;
import java.util.List;

/**
 * The result of an import.
 *
 * @param yaml empty if the scripts gave no resource
 * @param origins for each line of the YAML, from the first
 */
public record Imported(String yaml, List<Origin> origins, List<Note> notes) {
    /** The YAML may hold Secrets. */
    @Override
    public String toString() {
        return notes.toString();
    }
}
