package io.pumphouse.engine.function;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.pumphouse.model.catalog.FunctionJar;
import io.pumphouse.model.catalog.FunctionSpec;
import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.report.Trouble;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.spi.SqlFunction;
import io.pumphouse.spi.TroubleException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;

/** The functions of one jar. Reading it runs none of its code. Each fault is a {@link TroubleException}. */
public record LoadedJar(FunctionJar identity, List<JarFunction> functions) {
    private static final int LARGEST = 64 << 20;
    private static final String ANNOTATION = SqlFunction.class.descriptorString();
    private static final Pattern NAME = Pattern.compile("[A-Za-z_]\\w{0,127}");

    /** Takes the file as it is now. The path is what plans will call it. */
    public static LoadedJar read(Path file, String path) {
        byte[] content = content(file, path);
        return load(content, new FunctionJar(path, sha256(content)));
    }

    static LoadedJar pinned(Path file, FunctionJar wanted) {
        byte[] content = content(file, wanted.path());
        if (!sha256(content).equals(wanted.sha256())) {
            throw fault(
                    wanted.path(),
                    "does not have the sha256 that the PumpRuntime gives; restore the file, or declare it again");
        }
        return load(content, wanted);
    }

    public List<FunctionSpec> specs() {
        return functions.stream().map(JarFunction::spec).toList();
    }

    JarFunction function(Expr.FunctionCall call) {
        List<FunctionSpec.Parameter> parameters = call.arguments().stream()
                .map(argument -> new FunctionSpec.Parameter("", argument.type(), null))
                .toList();
        String wanted = new FunctionSpec(call.name(), parameters, call.type(), "", "", identity).signature();
        return functions.stream()
                .filter(function -> function.spec().signature().equals(wanted))
                .findFirst()
                .orElseThrow(() -> fault(
                        identity.path(),
                        "has no " + wanted + "; in the PumpRuntime declare what it has: "
                                + specs().stream().map(FunctionSpec::signature).collect(Collectors.joining("; "))));
    }

    private static byte[] content(Path file, String path) {
        if (!Files.isRegularFile(file)) {
            throw fault(path, "is missing; put it there, or mend the path");
        }
        try (InputStream in = Files.newInputStream(file)) {
            return bounded(in, LARGEST, path);
        } catch (IOException e) {
            throw fault(path, "cannot be read: " + e);
        }
    }

    private static byte[] bounded(InputStream in, int most, String path) throws IOException {
        byte[] bytes = in.readNBytes(most + 1);
        if (bytes.length > most) {
            throw fault(path, "holds over " + (LARGEST >> 20) + " MiB; leave out what the functions do not use");
        }
        return bytes;
    }

    private static String sha256(byte[] content) {
        return HexFormat.of().formatHex(BinaryFunctions.digest("SHA-256").digest(content));
    }

    private static LoadedJar load(byte[] content, FunctionJar identity) {
        List<JarFunction> functions = new ArrayList<>();
        try {
            Map<String, byte[]> entries = entries(content, identity.path());
            ClassLoader loader = new JarLoader(entries);
            for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
                // A library's classes may need what the jar leaves out, so only those that name the annotation are
                // loaded.
                if (entry.getKey().endsWith(".class")
                        && new String(entry.getValue(), ISO_8859_1).contains(ANNOTATION)) {
                    String name = entry.getKey().replaceFirst("\\.class$", "").replace('/', '.');
                    Stream.of(loader.loadClass(name).getDeclaredMethods())
                            .filter(method -> method.isAnnotationPresent(SqlFunction.class))
                            .forEach(method -> functions.addAll(functions(method, identity)));
                }
            }
        } catch (IOException | ClassNotFoundException | LinkageError | IllegalArgumentException | SecurityException e) {
            throw fault(identity.path(), "cannot be loaded: " + e);
        }
        functions.sort(Comparator.comparing(function -> function.spec().signature()));
        requireSomeAndDistinct(functions, identity.path());
        return new LoadedJar(identity, List.copyOf(functions));
    }

    private static Map<String, byte[]> entries(byte[] content, String path) throws IOException {
        Map<String, byte[]> entries = new TreeMap<>();
        int room = LARGEST;
        try (ZipInputStream zip = new ZipInputStream(new ByteArrayInputStream(content))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                byte[] bytes = bounded(zip, room, path);
                room -= bytes.length;
                entries.put(entry.getName(), bytes);
            }
        }
        return entries;
    }

    private static void requireSomeAndDistinct(List<JarFunction> functions, String path) {
        if (functions.isEmpty()) {
            throw fault(path, "has no method marked @SqlFunction");
        }
        Set<List<Object>> seen = new HashSet<>();
        for (JarFunction function : functions) {
            if (!seen.add(List.of(function.spec().name(), function.spec().parameterTypes()))) {
                throw fault(path, "has two methods for " + function.spec().signature() + "; rename one");
            }
        }
    }

    private static List<JarFunction> functions(Method method, FunctionJar jar) {
        String where = "has the method " + method.getDeclaringClass().getName() + "." + method.getName();
        SqlFunction function = method.getAnnotation(SqlFunction.class);
        if (!Modifier.isPublic(
                        method.getModifiers() & method.getDeclaringClass().getModifiers())
                || !Modifier.isStatic(method.getModifiers())) {
            throw fault(jar.path(), where + ", which must be public and static, in a public class");
        }
        if (!Stream.of(function.names()).allMatch(NAME.asMatchPredicate())) {
            throw fault(jar.path(), where + ", whose names may hold only letters, digits and _");
        }
        List<FunctionSpec.Parameter> parameters = Stream.of(method.getParameters())
                .map(parameter -> new FunctionSpec.Parameter(
                        parameter.getName(), sqlType(parameter.getParameterizedType(), where, jar), null))
                .toList();
        SqlType result = sqlType(method.getGenericReturnType(), where, jar);
        return Stream.of(function.names())
                .map(name -> new FunctionSpec(
                        name.toUpperCase(Locale.ROOT),
                        parameters,
                        result,
                        function.description(),
                        function.example(),
                        jar))
                .map(spec -> new JarFunction(spec, method))
                .toList();
    }

    private static SqlType sqlType(Type type, String where, FunctionJar jar) {
        return PlainType.of(type)
                .orElseThrow(
                        () -> fault(
                                jar.path(),
                                where + ", which uses " + type.getTypeName()
                                        + "; use boolean, int, long, double, String, byte[], Instant, LocalDate or List<String>"))
                .sqlType();
    }

    private static TroubleException fault(String path, String problem) {
        return new TroubleException(Trouble.Reason.MISCONFIGURED, "the function jar " + path + " " + problem);
    }
}
