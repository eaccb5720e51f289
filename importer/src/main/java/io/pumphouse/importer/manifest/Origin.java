package io.pumphouse.importer.manifest;

import io.pumphouse.importer.script.Place;

/**
 * Where a line of the manifests came from.
 *
 * @param isExplained a note already says why its resource is not valid
 */
public record Origin(Place place, boolean isExplained) {}
