package io.pumphouse.connector.file;

import static io.pumphouse.testkit.connector.Lines.numbered;
import static io.pumphouse.testkit.connector.Lines.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pumphouse.model.MemberId;
import io.pumphouse.model.option.StartPosition;
import io.pumphouse.model.type.Column;
import io.pumphouse.model.type.SqlType;
import io.pumphouse.testkit.connector.Lines;
import io.pumphouse.testkit.connector.SourceDriver;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FileSourceTest {
    @TempDir
    Path root;

    private Path in;
    private SourceDriver reader;
    private long writes;

    @BeforeEach
    void tailByDefault() throws IOException {
        in = Files.createDirectory(root.resolve("in"));
        read(Map.of(), null, false);
    }

    @AfterEach
    void close() throws IOException {
        reader.close();
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aNameNeedNotBeText() throws IOException {
        for (String name : List.of("a%E4", "a%F6", "b%C3%B6", "c")) {
            Files.writeString(Path.of(URI.create(in.toUri() + name)), name + "\n");
        }
        reader.drain();
        reader.close();
        reader.drain();
        assertThat(reader.rows).containsExactly("a%E4", "a%F6", "b%C3%B6", "c");
    }

    @Test
    void longRecordsMayFollowEachOther() throws IOException {
        List<String> lines = List.of("a".repeat(600_000), "b".repeat(900_000), "c");
        append("a", text(lines));
        reader.drain();
        assertThat(reader.rows.equals(lines)).isTrue();
    }

    @Test
    void aFileThatANewPatternLeavesOutKeepsItsPlaceUnread() throws IOException {
        append("a.json", "1\n");
        append("b.txt", "2\n");
        reader.drain();
        append("a.json", "3\n");
        append("b.txt", "4\n");
        editPattern(".*json");
        assertThat(reader.rows).containsExactly("3");
        editPattern(".*");
        assertThat(reader.rows).containsExactly("4");
    }

    private void editPattern(String pattern) throws IOException {
        reader.close();
        Map<String, String> positions = reader.positions;
        read(Map.of("FILENAME_PATTERN", pattern), null, false);
        reader.positions.putAll(positions);
        reader.drain();
    }

    @Test
    void readsInNameOrderAndNamesTheFile() throws IOException {
        append("b", "2\n");
        append("a", "1\nbad\n");
        append(".hidden", "3\n");
        List<Column> columns =
                List.of(Lines.COLUMN, Column.nullable("sqlstream_prov_file_source_file", SqlType.VARCHAR));
        reader = new SourceDriver(
                new FileConnector(),
                Lines.sourceContext(MemberId.pump("a", "b"), columns, Map.of("DIRECTORY", in.toString()), null, false));
        reader.drain();
        assertThat(reader.rows).containsExactly("1|a", "2|b");
        assertThat(reader.rejected).containsExactly("a line 2: a bad line");
    }

    @Test
    void anUnfinishedLineWaitsHoweverLongItIs() throws IOException {
        String line = "x".repeat(700_000);
        append("a", "1\n" + line);
        reader.drain();
        assertThat(reader.rows).containsExactly("1");
        append("a", "\n");
        reader.drain();
        assertThat(reader.rows).containsExactly("1", line);
    }

    @Test
    void aBoundedRunTakesTheLastLineAndTheNextOnlyWhatIsNew() throws IOException {
        read(Map.of(), null, true);
        append("a", "1\n");
        append("b", "2");
        reader.pollUntil(() -> reader.ended);
        reader.close();
        append("a", "3\n");
        append("c", "4");
        reader.pollUntil(() -> reader.ended);
        assertThat(reader.rows).containsExactly("1", "2", "3", "4");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aFileThatIsTruncatedAndRefilledIsReadFromItsStart(boolean seenByFetchFirst) throws IOException {
        append("a", text(numbered(0, 10)));
        reader.drain();
        Files.writeString(in.resolve("a"), text(numbered(10, 110)));
        if (seenByFetchFirst) {
            reader.fetch();
        }
        reader.drain();
        assertThat(reader.rows).isEqualTo(numbered(0, 110));
        assertThat(reader.rejected).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"app\\.log,true", "app\\.log,false", ".*,true", ".*,false"})
    void followsTwoRotationsWhileBehind(String pattern, boolean restart) throws IOException {
        read(Map.of("FILENAME_PATTERN", pattern), null, false);
        append("app.log", text(numbered(0, 120_000)));
        reader.discover();
        reader.fetch();
        if (restart) {
            reader.close();
        }
        rename("app.log", "app.log.1");
        append("app.log.1", text(numbered(120_000, 120_010)));
        append("app.log", text(numbered(120_010, 120_020)));
        rename("app.log.1", "app.log.2");
        rename("app.log", "app.log.1");
        append("app.log", text(numbered(120_020, 120_030)));
        reader.drain();
        assertThat(reader.rows).isEqualTo(numbered(0, 120_030));
    }

    @Test
    void aFileThatGrowsAndIsRenamedBetweenTwoListingsIsNotReadAgain() throws IOException {
        append("a", "1\n");
        reader.drain();
        append("a", "2\n");
        reader.fetch();
        assertThat(reader.rows).containsExactly("1", "2");
        rename("a", "done");
        reader.drain();
        assertThat(reader.rows).containsExactly("1", "2");
    }

    @Test
    void followsACopyThatIsMadeBeforeTruncating() throws IOException {
        append("app.log", "1\n");
        reader.drain();
        Files.copy(in.resolve("app.log"), in.resolve("app.log.1"));
        reader.drain();
        Files.writeString(in.resolve("app.log"), "2\n");
        reader.drain();
        assertThat(reader.rows).containsExactly("1", "2");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aDeletedFileIsDrainedIfItIsOpenAndOtherwiseReported(boolean open) throws IOException {
        append("a", text(numbered(0, 120_000)));
        reader.discover();
        reader.fetch();
        if (!open) {
            reader.close();
        }
        Files.delete(in.resolve("a"));
        reader.drain();
        assertThat(reader.rows.size() == 120_000).isEqualTo(open);
        assertThat(reader.rejected).hasSize(open ? 0 : 1).allMatch(message -> message.contains("more bytes"));
        assertThat(reader.positions).isEmpty();
    }

    @Test
    void aNewFileWithAnOldInodeAndTheSameRowsIsRead() throws IOException {
        append("a", "1\n");
        reader.drain();
        reader.close();
        rename("a", "b");
        Files.writeString(in.resolve("b"), "");
        append("b", "1\n");
        reader.drain();
        assertThat(reader.rows).containsExactly("1", "1");
    }

    @Test
    void aDirectoryThatIsUnmountedAndComesBackAsACopyIsNotReplayed() throws IOException {
        append("a", "1\n");
        append("b", "2\n");
        reader.drain();
        Path old = Files.move(in, root.resolve("old"));
        assertThatThrownBy(reader::discover).hasMessageContaining("there is no directory " + in);
        reader.close();
        Files.createDirectory(in);
        reader.drain();
        for (String name : List.of("b", "a")) {
            Files.copy(old.resolve(name), in.resolve(name));
        }
        append("a", "3\n");
        reader.pollUntil(() -> reader.rows.size() > 2);
        reader.drain();
        assertThat(reader.rows).containsExactly("1", "2", "3");
    }

    @Test
    void gzipIsReadWhileItGrowsAndAcrossARestart() throws IOException {
        byte[] packed = gzip(text(numbered(0, 180_000)));
        Files.write(in.resolve("a.gz"), Arrays.copyOf(packed, packed.length / 2));
        reader.drain();
        Files.write(
                in.resolve("a.gz"),
                Arrays.copyOfRange(packed, packed.length / 2, packed.length),
                StandardOpenOption.APPEND);
        reader.discover();
        reader.fetch();
        reader.close();
        reader.drain();
        assertThat(reader.rows).isEqualTo(numbered(0, 180_000));
        assertThat(reader.rejected).isEmpty();
    }

    @Test
    void aDamagedGzipFileIsReportedOnce() throws IOException {
        read(Map.of(), null, true);
        append("a.gz", "this is no gzip\n");
        for (int run = 0; run < 2; run++) {
            reader.pollUntil(() -> reader.ended);
            reader.close();
        }
        assertThat(reader.rejected).singleElement().asString().contains("a.gz", "Not in GZIP format");
    }

    @Test
    void latestSkipsWhatIsThere() throws IOException {
        read(Map.of(), StartPosition.LATEST, false);
        append("a", text(numbered(0, 120_000)) + "cut ");
        reader.drain();
        append("a", "line\n");
        append("b", "new\n");
        reader.drain();
        assertThat(reader.rows).containsExactly("cut line", "new");
    }

    @Test
    void followsMoreFilesThanItKeepsOpen() throws IOException {
        for (int line = 0; line < 200; line++) {
            append("file" + (1000 + line % 100), text(numbered(line, line + 1)));
            if (line % 100 == 99) {
                reader.drain();
            }
        }
        assertThat(reader.rows).isEqualTo(numbered(0, 200));
    }

    @Test
    void repeatsStaticFiles() throws IOException {
        read(Map.of("STATIC_FILES", "true", "REPEAT", "1"), null, false);
        append("a", "1\n");
        append("b", "2");
        reader.pollUntil(() -> reader.ended);
        assertThat(reader.rows).containsExactly("1", "2", "1", "2");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8})
    void anyMixOfWritesRotationsAndRestartsGivesEachLineOnce(int seed) throws IOException {
        read(Map.of("FILENAME_PATTERN", seed % 2 == 0 ? ".*" : "app\\.log"), null, false);
        Random random = new Random(seed);
        int lines = 0;
        int rotations = 0;
        append("app.log", "");
        reader.discover();
        for (int step = 0; step < 200; step++) {
            switch (random.nextInt(6)) {
                case 0 -> {
                    rename("app.log", "app.log." + ++rotations);
                    append("app.log", "");
                }
                case 1 -> {
                    reader.close();
                    reader.discover();
                }
                case 2 -> reader.discover();
                case 3 -> reader.fetch();
                default -> {
                    int before = lines;
                    lines += random.nextInt(50);
                    append("app.log", text(numbered(before, lines)));
                }
            }
        }
        reader.close();
        reader.drain();
        assertThat(reader.rows).isEqualTo(numbered(0, lines));
        assertThat(reader.rejected).isEmpty();
    }

    private void read(Map<String, String> more, StartPosition start, boolean bounded) {
        Map<String, String> options = new HashMap<>(more);
        options.put("DIRECTORY", in.toString());
        reader = new SourceDriver(
                new FileConnector(),
                Lines.sourceContext(MemberId.pump("a", "b"), List.of(Lines.COLUMN), options, start, bounded));
    }

    /** Each write gets a later time, which a test that outruns the file system's clock would not give it. */
    private void append(String name, String text) throws IOException {
        Files.writeString(in.resolve(name), text, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        Files.setLastModifiedTime(in.resolve(name), FileTime.from(++writes, TimeUnit.SECONDS));
    }

    private void rename(String from, String to) throws IOException {
        Files.move(in.resolve(from), in.resolve(to));
    }

    private static byte[] gzip(String text) throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(packed)) {
            out.write(text.getBytes(UTF_8));
        }
        return packed.toByteArray();
    }
}
