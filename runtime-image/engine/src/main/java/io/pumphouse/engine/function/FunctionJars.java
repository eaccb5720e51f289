package io.pumphouse.engine.function;

import static java.util.Objects.requireNonNull;

import io.pumphouse.model.catalog.FunctionJar;
import io.pumphouse.model.plan.Expr;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** Loads the jars of admins' functions, each once for as long as its content stays the same. Any thread may call it. */
public final class FunctionJars {
    private final Map<String, LoadedJar> loaded = new HashMap<>();

    /** Throws a {@link TroubleException} that names what differs from the plan. A relative path starts at the base. */
    public synchronized JarFunction function(Expr.FunctionCall call, Path base) {
        FunctionJar wanted = requireNonNull(call.jar());
        LoadedJar jar = loaded.get(wanted.path());
        if (jar == null || !jar.identity().equals(wanted)) {
            jar = LoadedJar.pinned(base.resolve(wanted.path()), wanted);
            loaded.put(wanted.path(), jar);
        }
        return jar.function(call);
    }
}
