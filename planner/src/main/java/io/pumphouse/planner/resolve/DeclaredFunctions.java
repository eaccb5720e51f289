package io.pumphouse.planner.resolve;

import io.pumphouse.crds.FunctionJarSpec;
import io.pumphouse.model.catalog.FunctionJar;
import io.pumphouse.model.catalog.FunctionSpec;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.planner.api.Reason;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads the signatures that a PumpRuntime declares for its jars. */
final class DeclaredFunctions {
    private static final String FIELD = "functionJars";
    private static final Pattern SIGNATURE = Pattern.compile("\\s*([A-Z_]\\w*)\\s*\\(([^()]*)\\)\\s*RETURNS\\s(.*)");
    private static final List<SqlType> TYPES = List.of(
            SqlType.BOOLEAN,
            SqlType.INTEGER,
            SqlType.BIGINT,
            SqlType.DOUBLE,
            SqlType.VARCHAR,
            SqlType.VARBINARY,
            SqlType.TIMESTAMP,
            SqlType.DATE,
            SqlType.array(SqlType.VARCHAR));

    private DeclaredFunctions() {}

    static List<FunctionSpec> of(List<FunctionJarSpec> jars, Findings findings) {
        Map<List<Object>, FunctionSpec> specs = new LinkedHashMap<>();
        for (int i = 0; i < jars.size(); i++) {
            FunctionJarSpec jar = jars.get(i);
            String place = Integer.toString(i);
            if (jar == null
                    || jar.path() == null
                    || jar.path().indexOf('\0') >= 0
                    || jar.sha256() == null
                    || !jar.sha256().matches(FunctionJarSpec.SHA256)) {
                findings.error(
                        Reason.INVALID_SPEC,
                        "a jar needs a path and a sha256; `pumphouse functions JAR` prints them",
                        FIELD,
                        place);
                continue;
            }
            for (int j = 0; j < jar.functions().size(); j++) {
                try {
                    FunctionSpec spec =
                            parse(String.valueOf(jar.functions().get(j)), new FunctionJar(jar.path(), jar.sha256()));
                    if (specs.putIfAbsent(List.of(spec.name(), spec.parameterTypes()), spec) != null) {
                        throw new IllegalArgumentException(
                                spec.name() + " is declared twice with these parameters; remove one");
                    }
                } catch (IllegalArgumentException e) {
                    findings.error(
                            Reason.INVALID_SPEC,
                            String.valueOf(e.getMessage()),
                            FIELD,
                            place,
                            "functions",
                            Integer.toString(j));
                }
            }
        }
        return List.copyOf(specs.values());
    }

    private static FunctionSpec parse(String text, FunctionJar jar) {
        Matcher signature = SIGNATURE.matcher(text.toUpperCase(Locale.ROOT));
        if (!signature.matches()) {
            throw new IllegalArgumentException("a signature has the form MASK(VARCHAR, INTEGER) RETURNS VARCHAR");
        }
        List<FunctionSpec.Parameter> parameters = signature.group(2).isBlank()
                ? List.of()
                : Stream.of(signature.group(2).split(",", -1))
                        .map(type -> new FunctionSpec.Parameter("", type(type), null))
                        .toList();
        return new FunctionSpec(signature.group(1), parameters, type(signature.group(3)), "", "", jar);
    }

    private static SqlType type(String name) {
        return TYPES.stream()
                .filter(type -> type.toString().equals(name.strip()))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("the types of a signature are "
                        + TYPES.stream().map(SqlType::toString).collect(Collectors.joining(", "))));
    }
}
