package io.pumphouse.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.pumphouse.spi.SqlFunction;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An admin's functions, from their source to a pump's rows. */
class FunctionJarTest {
    private static final String SOURCE = """
            package shop;

            import io.pumphouse.spi.SqlFunction;
            import java.time.*;
            import java.util.List;

            public final class Shop {
                private static int calls;

                @SqlFunction(names = "mask")
                public static String mask(String text, int kept) {
                    return text.equals("Nil") ? null : text.substring(0, kept) + "*";
                }

                @SqlFunction(names = "CALLS")
                public static long calls(String text) {
                    return ++calls;
                }

                @SqlFunction(names = "REVERSE")
                public static List<String> all(boolean b, double d, byte[] bytes, Instant time, LocalDate day, List<String> list) {
                    return List.of(b + "" + d + bytes.length + time + day + list);
                }

                @SqlFunction(names = "SEES")
                public static boolean sees(String resource) {
                    return Shop.class.getResource(resource) != null;
                }
            }
            """;
    private static final String MASKED = "INSERT INTO results SELECT STREAM mask(city, 3), amount FROM orders";

    private static Path jar;

    @TempDir
    private Path root;

    private Workspace workspace;

    @BeforeAll
    static void build(@TempDir Path folder) throws IOException, URISyntaxException {
        jar = compile(SOURCE, folder);
    }

    @BeforeEach
    void createWorkspace() {
        workspace = new Workspace(root);
    }

    private static Path compile(String source, Path folder) throws IOException, URISyntaxException {
        Path spi = Path.of(SqlFunction.class
                .getProtectionDomain()
                .getCodeSource()
                .getLocation()
                .toURI());
        Path classes = folder.resolve("classes");
        tool("javac", "-proc:none", "-cp", spi, "-d", classes, Files.writeString(folder.resolve("Shop.java"), source));
        tool("jar", "cf", folder.resolve("shop.jar"), "-C", classes, ".");
        return folder.resolve("shop.jar");
    }

    private static void tool(String name, Object... arguments) {
        String[] words = Stream.of(arguments).map(Object::toString).toArray(String[]::new);
        assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, words))
                .isZero();
    }

    /** Puts the jar in the data folder, and declares it as the command prints it. */
    private void declare() throws IOException {
        Files.copy(jar, root.resolve("shop.jar"));
        String runtime = "---\napiVersion: pumphouse.io/v1alpha1\nkind: PumpRuntime\nmetadata: {name: default}\nspec:\n"
                + Invocation.of("functions", jar).exits(0).out().indent(2);
        Files.writeString(workspace.manifest(), "\n" + runtime, StandardOpenOption.APPEND);
    }

    @Test
    void theDeclarationsComeAsJsonToo() throws IOException {
        JsonNode declared = new ObjectMapper()
                .readTree(Invocation.of("functions", jar, "-o", "json").exits(0).out())
                .at("/functionJars/0");

        assertThat(Invocation.of("functions", jar).out())
                .contains(
                        declared.get("sha256").asText(),
                        "- " + declared.at("/functions/0").textValue());
    }

    @Test
    void anExceptionIsABadRowAndNullIsNull() throws IOException {
        workspace.pump(MASKED).append("00:01,Paris,1", "00:02,Å,2", "00:03,Nil,3");
        assertThat(workspace.run("--once", "--functions", jar).exits(3).err())
                .contains("MASK threw java.lang.StringIndexOutOfBoundsException");
        assertThat(workspace.results()).containsExactly("Par*,1", ",3");
    }

    @Test
    void validateNeedsTheJarOrItsDeclaration() throws IOException {
        workspace.pump(MASKED);
        assertThat(Invocation.of("validate", "-f", workspace.manifest())
                        .exits(1)
                        .err())
                .contains("the function MASK");
        Invocation.of("validate", "-f", workspace.manifest(), "--functions", jar)
                .exits(0);
        declare();
        Files.delete(root.resolve("shop.jar"));
        Invocation.of("validate", "-f", workspace.manifest()).exits(0);
        workspace.edit("MASK(VARCHAR, INTEGER)", "MASK(VARCHAR, INT8)");
        assertThat(Invocation.of("validate", "-f", workspace.manifest())
                        .exits(1)
                        .err())
                .contains("PumpRuntime/default", "the types of a signature are");
    }

    @Test
    void aCallThatASubqueryRepeatsIsMadeOnceARow() throws IOException {
        workspace
                .pump(
                        "INSERT INTO results SELECT STREAM 'n' || n, n + n FROM (SELECT STREAM CALLS(city) AS n FROM orders) WHERE n > 0")
                .append("00:01,Oslo,1", "00:02,Oslo,1");
        declare();
        workspace.run("--once").exits(0);
        assertThat(workspace.results()).containsExactly("n1,2", "n2,4");
    }

    @Test
    void itTakesEveryPlainTypeHidesABuiltInAndSeesOnlyItsOwnJar() throws IOException {
        workspace
                .pump(
                        "INSERT INTO results SELECT STREAM REVERSE(TRUE, amount, city, ts, DATE '2026-03-07', ARRAY[city])[1]"
                                + " || SEES('Shop.class') || SEES('/picocli/CommandLine.class'), 0 FROM orders")
                .append("00:01,Oslo,1");
        workspace.run("--once", "--functions", jar).exits(0);
        assertThat(workspace.results()).containsExactly("true1.042026-01-01T00:00:01Z2026-03-07[Oslo]TRUEFALSE,0");
    }

    @Test
    void aJarThatDiffersFromItsDeclarationIsNamed() throws IOException {
        workspace.pump(MASKED).append("00:01,Paris,1");
        declare();
        workspace.edit("MASK(VARCHAR, INTEGER)", "MASK(VARCHAR, BIGINT)");
        assertThat(workspace.run("--once", "--give-up-after", "1s").exits(1).err())
                .contains("shop.jar has no MASK(VARCHAR, BIGINT) RETURNS VARCHAR");
        Files.writeString(root.resolve("shop.jar"), "more", StandardOpenOption.APPEND);
        assertThat(workspace.run("--once", "--give-up-after", "1s").exits(1).err())
                .contains("shop.jar does not have the sha256");
    }

    @Test
    void aJarThatCannotServeIsRefused() throws IOException, URISyntaxException {
        assertThat(Invocation.of("functions", compile(SOURCE.replace("double d", "float d"), root))
                        .exits(1)
                        .err())
                .contains("shop.Shop.all, which uses float");
        assertThat(Invocation.of("functions", root.resolve("Shop.java"))
                        .exits(1)
                        .err())
                .contains("no method marked @SqlFunction");
        assertThat(Invocation.of("functions", root.resolve("none.jar")).exits(1).err())
                .contains("none.jar is missing");
    }
}
