package io.pumphouse.app;

import io.pumphouse.engine.plugin.Plugins;
import io.pumphouse.model.Json;
import io.pumphouse.model.catalog.Catalog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes the catalog into a directory, when the project is built. */
public final class CatalogWriter {
    private CatalogWriter() {}

    public static void main(String[] args) throws IOException {
        Path directory = Files.createDirectories(Path.of(args[0]));
        Files.write(
                directory.resolve(Catalog.RESOURCE),
                Json.write(Plugins.onClassPath().catalog()));
    }
}
