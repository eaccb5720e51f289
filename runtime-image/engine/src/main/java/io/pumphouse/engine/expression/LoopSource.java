package io.pumphouse.engine.expression;

import io.pumphouse.model.type.SqlType;
import io.pumphouse.spi.batch.Vector;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.codehaus.commons.compiler.CompileException;
import org.codehaus.janino.SimpleCompiler;

/**
 * The source of one {@link RowLoop}. Each operator is a small method and long lists of statements are split, so no
 * method is too large to compile or inline. Whatever came from a user is an object in a field, never text in the source.
 */
final class LoopSource {
    private static final int STATEMENTS_PER_METHOD = 24;
    private static final int CACHED_CLASSES = 256;
    /** Pumps that differ only in names and literals have the same source. The eldest entry goes first. */
    private static final Map<String, Class<?>> CLASSES = new LinkedHashMap<>();

    private final StringBuilder members = new StringBuilder();
    private final List<Object> constants = new ArrayList<>();
    private final List<String> initializers = new ArrayList<>();
    private final List<String> bindings = new ArrayList<>();
    private final Map<Integer, String> columns = new HashMap<>();
    private final List<Vector> scratch = new ArrayList<>();
    private int names;

    String field(String javaType) {
        String name = "f" + names++;
        members.append(javaType).append(' ').append(name).append(";\n");
        return name;
    }

    String constant(Object value) {
        return constant(value.getClass(), value);
    }

    String constant(Class<?> type, Object value) {
        String name = field(type.getCanonicalName());
        initializers.add(name + " = (" + type.getCanonicalName() + ") constants[" + constants.size() + "];");
        constants.add(value);
        return name;
    }

    /** A vector of one row, for an operator's result. */
    String scratch(SqlType type) {
        Vector vector = Vector.of(type);
        vector.reserve(1);
        scratch.add(vector);
        return constant(vector);
    }

    List<Vector> scratchVectors() {
        return scratch;
    }

    String column(int index, SqlType type) {
        return columns.computeIfAbsent(index, unused -> {
            String name = field(Value.vectorClass(type));
            bindings.add(name + " = (" + Value.vectorClass(type) + ") columns[" + index + "];");
            return name;
        });
    }

    /** Adds a boolean method of the row {@code r}, and returns the call of it. */
    String method(List<String> statements, String result) {
        String call = result;
        int end = statements.size();
        do {
            int start = Math.max(0, end - STATEMENTS_PER_METHOD);
            String name = "m" + names++;
            String body = String.join("\n", statements.subList(start, end));
            members.append("final boolean " + name + "(int r) {\n" + body + "\nreturn " + call + ";\n}\n");
            call = name + "(r)";
            end = start;
        } while (end > 0);
        return call;
    }

    /** @param keepsRow the call that does a row's work */
    RowLoop load(String keepsRow) {
        String initialize = method(initializers, "true");
        String bind = method(bindings, "true");
        String source = """
            public final class Loop extends io.pumphouse.engine.expression.RowLoop {
                protected void initialize() { int r = 0; %s; }
                protected int run(int[] rows, int count, int[] kept, io.pumphouse.engine.expression.RowLoop.Failures failures) {
                    int r = 0;
                    %s;
                    int passed = 0;
                    for (int i = 0; i < count; i++) {
                        r = rows[i];
                        turn++;
                        try {
                            if (%s) kept[passed++] = r;
                        } catch (io.pumphouse.spi.BadValueException e) {
                            failures.fail(r, part, e);
                        }
                    }
                    return passed;
                }
            %s}
            """.formatted(initialize, bind, keepsRow, members);
        try {
            Class<?> compiled = compile(source);
            RowLoop loop = compiled.asSubclass(RowLoop.class).getConstructor().newInstance();
            loop.constants = constants.toArray();
            loop.initialize();
            return loop;
        } catch (CompileException | ReflectiveOperationException e) {
            throw new IllegalStateException("the code generated for a query does not compile", e);
        }
    }

    private static synchronized Class<?> compile(String source) throws CompileException, ClassNotFoundException {
        Class<?> compiled = CLASSES.get(source);
        if (compiled == null) {
            SimpleCompiler compiler = new SimpleCompiler();
            compiler.setParentClassLoader(RowLoop.class.getClassLoader());
            compiler.cook(source);
            compiled = compiler.getClassLoader().loadClass("Loop");
            CLASSES.put(source, compiled);
            if (CLASSES.size() > CACHED_CLASSES) {
                CLASSES.remove(CLASSES.keySet().iterator().next());
            }
        }
        return compiled;
    }
}
