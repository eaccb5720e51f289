package io.pumphouse.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.pumphouse.e2e.rig.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.api.io.TempDir;

/** What {@code make dist} packed, unpacked read-only under a path with spaces. {@code -Djdk=HOME} tries another JDK. */
class DistIT {
    private static final String JDK = System.getProperty("jdk", System.getProperty("java.home"));

    @TempDir
    static Path scratch;

    private static Path installed;
    private static String unpacked;

    @TempDir
    Path home;

    @BeforeAll
    static void unpack() throws IOException {
        installed = Files.createDirectories(scratch.resolve("my tools/pump house"));
        String unpack = "tar -xzf target/pumphouse-*.tar.gz --strip-components 1 -C \"$0\" && chmod -R a-w \"$0\"";
        Shell.run("bash", "", "-c", unpack, installed.toString()).orFail();
        unpacked = listing();
    }

    /** Root may write anywhere, so being read-only does not prove this. */
    @AfterAll
    static void nothingWasWrittenWhereItIsInstalled() {
        Shell.run("chmod", "", "-R", "u+w", installed.toString()).orFail();
        assertThat(listing()).isEqualTo(unpacked);
    }

    private static String listing() {
        return Shell.run("find", "", installed.toString(), "-printf", "%p %s %T@\n")
                .orFail();
    }

    /** Runs a script in the user's home folder, with $P as the unpacked archive. */
    private Shell.Result asUser(String script) {
        return Shell.run(
                "",
                List.of(
                        "env",
                        "--ignore-environment",
                        "--chdir=" + home,
                        "HOME=" + home,
                        "JAVA_HOME=" + JDK,
                        "PATH=" + System.getenv("PATH"),
                        "P=" + installed,
                        "bash",
                        "-euc",
                        script));
    }

    @Test
    void itRunsASampleAndIsAKubectlPluginThroughLinks() {
        String output = asUser("""
                export PUMPHOUSE_CACHE=
                mkdir 'my bin' 'my data'
                ln -s "$P" current
                ln -s ../current/bin/kubectl{,_complete}-pumphouse 'my bin'
                PATH="$PWD/my bin:$PATH"
                cp -R "$P/samples/orders/in" 'my data'
                chmod -R u+w 'my data'
                kubectl pumphouse --version
                kubectl __complete pumphouse vali
                kubectl pumphouse run -f "$P/samples/orders" --data 'my data' --once
                cat 'my data'/out/*
                rm current 'my bin'/*
                """).orFail();

        assertThat(output)
                .containsPattern("pumphouse \\d")
                .contains("\nvalidate\n")
                .contains("\"country\":\"SE\",\"orders\":2,\"revenue\":60.75");
        assertThat(home.resolve(".cache")).doesNotExist();
        assertThat(Stream.of("LICENSE", "config/schemas/pumphouse.json", "config/chart/Chart.yaml"))
                .allSatisfy(file -> assertThat(installed.resolve(file)).isNotEmptyFile());
    }

    @Test
    @EnabledIfEnvironmentVariable(named = "LONG", matches = "1")
    void firstUsesMakeOneClassArchiveThatLaterOnesRead() throws IOException {
        String settings = "export XDG_CACHE_HOME=\"$HOME/my cache\"\n";
        String validate = "\"$P/bin/pumphouse\" validate -f \"$P/samples/orders\"";
        Path cache = home.resolve("my cache/pumphouse");

        asUser(settings + "\"$P/bin/pumphouse\" --version & " + validate + "; wait $!")
                .orFail();

        await().atMost(Duration.ofMinutes(5))
                .untilAsserted(() -> assertThat(cache.toFile().list())
                        .satisfiesExactlyInAnyOrder(
                                name -> assertThat(name).endsWith(".archive"),
                                name -> assertThat(name).endsWith(".archive.native")));
        assertThat(Files.getPosixFilePermissions(cache))
                .allMatch(right -> right.name().startsWith("OWNER"));
        // Older JDKs archive no class from a path with a space, so this is one of theirs that a bare JDK does not
        // share.
        String traced = settings + "PUMPHOUSE_JAVA_OPTS=-Xlog:class+load:file=loaded " + validate
                + "; grep '] java.sql.Timestamp ' loaded";
        assertThat(asUser(traced).orFail()).contains("source: shared objects file");

        asUser("cd 'my cache/pumphouse'; chmod u+w *.archive; truncate --size 100000 *.archive")
                .orFail();
        assertThat(asUser(traced).orFail()).as("a damaged one is passed over").contains("source: jrt:");
    }

    @Test
    void itWorksWhereNoCacheCanBeMade() {
        assertThat(asUser("""
                touch .cache
                "$P/bin/pumphouse" --version
                unset HOME
                cd "$P/bin" && bash pumphouse --version
                """).orFail().lines()).hasSize(2).allMatch(line -> line.startsWith("pumphouse "));
    }
}
