package io.pumphouse.model.catalog;

/**
 * A jar of an admin's functions.
 *
 * @param sha256 of the file, in hex. A pump may write to the volume that holds it, so no other content is ever loaded.
 */
public record FunctionJar(String path, String sha256) {}
