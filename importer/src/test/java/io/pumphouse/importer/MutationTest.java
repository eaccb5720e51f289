package io.pumphouse.importer;

import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.importer.script.Dialect;
import io.pumphouse.importer.script.Note;
import io.pumphouse.importer.script.Script;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Damaged scripts give notes at real lines and YAML that loads, and never an exception. LONG=1 runs many more. */
class MutationTest {
    private static final int MUTANTS = "1".equals(System.getenv("LONG")) ? 150_000 : 1_500;
    private static final Pattern PIECE = Pattern.compile("\\w+|\\s+|\\W");
    private static final List<String> ODDITIES = List.of(
            "(",
            ")",
            "()",
            "'",
            "\"",
            ",",
            ".",
            "*",
            ";",
            "/*",
            "--",
            "\n!",
            "$(",
            "u&'\\+10FFFF\\D800'",
            "\u0000",
            "\u2028",
            "“",
            "\uD83D\uDE00",
            " CASE ",
            " END ",
            " AS ",
            " OVER ",
            " WITH ",
            " UNION ",
            " SELECT ",
            " FROM ",
            " ON ",
            " ROWTIME ");
    private static final List<String> PASSWORDS = List.of("tyre-lever-88", "pallet-jack-7", "bar-code-31");

    @Test
    void damagedScriptsGiveOnlyClearErrors() throws IOException {
        List<List<String>> scripts;
        try (Stream<Path> files = Files.list(Result.SCRIPTS)) {
            scripts = files.sorted()
                    .map(file -> Result.script(file.getFileName().toString().replace(".sql", "")))
                    .map(text -> PIECE.matcher(text)
                            .results()
                            .map(match -> match.group())
                            .toList())
                    .toList();
        }
        int reported = 0;
        for (int seed = 0; seed < MUTANTS; seed++) {
            Random random = new Random(seed * 7919L);
            String mutant = mutate(scripts, random);
            Dialect dialect = random.nextInt(4) == 0 ? pick(List.of(Dialect.values()), random) : null;
            try {
                reported += check(mutant, dialect) ? 1 : 0;
            } catch (RuntimeException | AssertionError e) {
                throw new AssertionError("mutant " + seed + ":\n" + mutant, e);
            }
        }
        assertThat(reported).as("mutants with an error").isBetween(MUTANTS / 4, MUTANTS - 1);
    }

    private static boolean check(String mutant, Dialect dialect) {
        Result result = Result.of(new Importer.Settings(dialect, null), new Script("a.sql", mutant));
        int lines = (int) mutant.lines().count() + 1;
        for (Note note : result.notes()) {
            assertThat(note.place().line()).as(note.toString()).isBetween(1, lines);
            assertThat(note.message())
                    .doesNotContain("null", "Exception", "io.pumphouse")
                    .doesNotContain(PASSWORDS);
        }
        assertThat(result.names()).allMatch(name -> name.matches("\\w+/[a-z0-9]([-a-z0-9]{0,61}[a-z0-9])?"));
        return !result.errors().isEmpty();
    }

    private static String mutate(List<List<String>> scripts, Random random) {
        List<String> pieces = new ArrayList<>(pick(scripts, random));
        for (int edits = 1 + random.nextInt(5); edits > 0 && !pieces.isEmpty(); edits--) {
            int at = random.nextInt(pieces.size());
            List<String> run = pieces.subList(at, Math.min(pieces.size(), at + 1 + random.nextInt(12)));
            switch (random.nextInt(6)) {
                case 0 -> pieces.remove(at);
                case 1 -> run.clear();
                case 2 -> pieces.addAll(random.nextInt(pieces.size()), List.copyOf(run));
                case 3 -> pieces.add(at, pick(ODDITIES, random));
                case 4 -> pieces.set(at, pick(pieces, random));
                default -> pieces.add(at, " " + pick(pick(scripts, random), random) + " ");
            }
        }
        return String.join("", pieces);
    }

    private static <T> T pick(List<T> items, Random random) {
        return items.get(random.nextInt(items.size()));
    }
}
