package io.pumphouse.connector.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pumphouse.model.Json;
import io.pumphouse.spi.Marker;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a sink has prepared, stored as JSON: enough to commit the round after a crash, and to go on from it.
 *
 * @param finished the files that the commit makes visible, in order
 * @param open the file that stays open
 * @param filesBegun numbers the files
 * @param newest the newest ROWTIME so far, which dates the files
 */
record Round(Marker marker, List<Part> finished, @Nullable Part open, long filesBegun, long newest) {
    /**
     * One hidden file.
     *
     * @param length how much of it is durable
     * @param rowtime the newest so far when it ended
     * @param lastRowtime that of its last row
     */
    record Part(String name, long length, long number, long rowtime, long lastRowtime, long begunMillis) {}

    static Round parse(String json) {
        return Json.read(json.getBytes(UTF_8), Round.class);
    }

    String json() {
        return new String(Json.write(this), UTF_8);
    }
}
