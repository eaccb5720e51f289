package io.pumphouse.images;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What an image adds to its base.
 *
 * @param layers folders that {@link Layers} staged, the most stable first
 */
record Image(String name, List<Path> layers, List<String> entrypoint, Map<String, String> environment) {
    /** A tag that changes with the contents, so that a cluster never mistakes a new image for one that it has. */
    String fingerprint(String base) throws IOException {
        List<Path> layerNames = layers.stream().map(Path::getFileName).toList();
        return Layers.fingerprint(List.of(), base + layerNames + entrypoint + new TreeMap<>(environment));
    }
}
