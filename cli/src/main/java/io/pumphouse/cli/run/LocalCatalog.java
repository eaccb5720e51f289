package io.pumphouse.cli.run;

import io.pumphouse.engine.function.LoadedJar;
import io.pumphouse.model.catalog.Catalog;
import io.pumphouse.model.catalog.FunctionSpec;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The catalog of a command that was given jars of functions. */
public final class LocalCatalog {
    private LocalCatalog() {}

    /** The jars are absolute paths. Their functions hide those of the same names that a PumpRuntime declares. */
    public static Catalog with(List<String> jars) {
        Catalog bundled = Catalog.bundled();
        Stream<FunctionSpec> added = jars.stream().flatMap(jar -> LoadedJar.read(Path.of(jar), jar).specs().stream());
        return new Catalog(
                bundled.connectors(),
                bundled.formats(),
                Stream.concat(bundled.functions().stream(), added).toList());
    }
}
