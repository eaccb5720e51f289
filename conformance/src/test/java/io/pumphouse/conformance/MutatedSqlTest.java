package io.pumphouse.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.engine.step.Receiver;
import io.pumphouse.planner.sql.SqlException;
import io.pumphouse.planner.sql.StreamNames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The statements and expressions of the scripts, with words dropped, repeated and exchanged, are refused with a position or they run. */
class MutatedSqlTest {
    private static final int TRIES = "1".equals(System.getenv("LONG")) ? Integer.getInteger("tries", 150_000) : 4_000;
    private static final Pattern TOKEN = Pattern.compile("[xX]?(?:'[^']*')+|\"[^\"]*\"|\\$\\(|\\w+|[<>!|]=?\\|?>?|\\S");
    private static final Set<String> DECLARATIONS = Set.of("stream", "table", "set", "secret");
    private static final List<Script.Directive> ONE_ROW = Script.Directive.allIn("!in a");
    private static final List<String> PHRASES = List.of("""
            SESSION ON;START WHEN;END WHEN;TIMEOUT AFTER;WITHIN;AT TIME ZONE 'UTC';FROM LAST;IGNORE NULLS;(RESPECT NULLS);SIMILAR
            ESCAPE;STRICTLY LEADS;CONTAINS;OVERLAPS;AS ROWTIME;DISTINCT;LOCALDB.;WINDOWED BY STAGGER (;OVER (;CURSOR(;STREAM(;*
            ORDER BY ROWTIME,;ORDER BY 1;MONOTONIC(;NULL;0;-1;'';9223372036854775807;UNION ALL;NATURAL JOIN;VALUES;u&'\\00';ROW()
            INTERVAL '0' DAY;INTERVAL '1' YEAR;CASE;END;DESC;(SELECT 1);EXISTS;APPROXIMATE_ARRIVAL_TIME""".split("[;\n]"));

    /** A pump of a script, what was declared before it, and the rows that it was given. */
    private record Seed(List<Script.Directive> declarations, List<String> tokens, List<Script.Directive> input) {}

    private final Random random = new Random(Integer.getInteger("seed", 4));

    @Test
    void eachIsRefusedOrItRuns() throws IOException {
        List<Seed> seeds = new ArrayList<>();
        try (Stream<Path> files = Files.list(Path.of("src/test/resources/sql"))) {
            for (Path file : files.sorted().toList()) {
                addSeeds(Script.Directive.allIn(Files.readString(file)), seeds);
            }
        }
        List<Seed> pumps = seeds.stream()
                .filter(seed -> !seed.input().isEmpty() && !seed.input().equals(ONE_ROW))
                .toList();
        Map<String, String> faults = new TreeMap<>();
        int ran = 0;
        for (int i = 0; i < TRIES; i++) {
            Seed seed = any(i % 2 == 0 ? seeds : pumps);
            String sql = mutated(seed.tokens(), any(seeds).tokens());
            try {
                ran += runs(seed, sql) ? 1 : 0;
            } catch (RuntimeException | AssertionError e) {
                String where = Stream.of(e.getStackTrace())
                        .map(StackTraceElement::toString)
                        .filter(frame -> frame.contains("pumphouse"))
                        .findFirst()
                        .orElse("");
                faults.putIfAbsent(where, e + " in " + sql + "\n");
            }
        }
        assertThat(faults).isEmpty();
        assertThat(ran).as("mutants that ran").isGreaterThan(TRIES / 100);
    }

    private static void addSeeds(List<Script.Directive> directives, List<Seed> seeds) {
        List<Script.Directive> declarations = new ArrayList<>(Script.Directive.allIn("!stream as_text text VARCHAR"));
        List<Script.Directive> input = new ArrayList<>();
        for (Script.Directive directive : directives) {
            if (DECLARATIONS.contains(directive.name())) {
                declarations.add(directive);
            } else if (directive.name().equals("in") || directive.name().equals("sequence")) {
                input.add(directive);
            } else if (directive.name().equals("pump")) {
                input = new ArrayList<>();
                seeds.add(seed(declarations, directive.body(), input));
            } else if (directive.name().equals("refuse")) {
                cases(directive).forEach(sql -> seeds.add(seed(declarations, sql, List.of())));
            } else if (directive.name().equals("eval")) {
                cases(directive)
                        .map("INSERT INTO as_text SELECT STREAM CAST(%s AS VARCHAR) FROM as_text"::formatted)
                        .forEach(sql -> seeds.add(seed(declarations, sql, ONE_ROW)));
            }
        }
    }

    private static Stream<String> cases(Script.Directive directive) {
        return directive.lines().stream().map(line -> line.split("\\s+=> ", 2)[0]);
    }

    private static Seed seed(List<Script.Directive> declarations, String sql, List<Script.Directive> input) {
        return new Seed(
                List.copyOf(declarations),
                TOKEN.matcher(sql.replaceAll("--.*", ""))
                        .results()
                        .map(MatchResult::group)
                        .toList(),
                input);
    }

    private String mutated(List<String> original, List<String> other) {
        List<String> tokens = new ArrayList<>(original);
        for (int edits = 1 + random.nextInt(2); edits > 0 && tokens.size() > 1; edits--) {
            int at = random.nextInt(tokens.size());
            int from = random.nextInt(other.size());
            switch (random.nextInt(7)) {
                case 0 ->
                    tokens.subList(at, Math.min(tokens.size(), at + 1 + random.nextInt(4)))
                            .clear();
                case 1 -> tokens.add(at, any(PHRASES));
                case 2 -> tokens.set(at, any(PHRASES));
                case 3 -> tokens.set(at, any(original));
                case 4 -> tokens.addAll(at, other.subList(from, Math.min(other.size(), from + 1 + random.nextInt(8))));
                case 5 -> Collections.swap(tokens, at, random.nextInt(tokens.size()));
                default -> tokens.remove(at);
            }
        }
        return joined(tokens);
    }

    private static String joined(List<String> tokens) {
        return String.join(" ", tokens)
                .replaceAll("(\\d) \\. (\\d)", "$1.$2")
                .replaceAll("(?i)(u) & '", "$1&'")
                .replaceAll("([a-z]) - ([a-z])", "$1-$2");
    }

    /** Rows are sent only where the mutant reads what the script's pump did. */
    private static boolean runs(Seed seed, String sql) {
        Script script = new Script(
                Stream.concat(seed.declarations().stream(), seed.input().stream())
                        .toList(),
                Script.Disturbance.NONE);
        IntStream.range(0, seed.declarations().size()).forEach(script::run);
        StreamNames names = Session.COMPILER.names(sql);
        try {
            script.session.pump(sql);
        } catch (SqlException e) {
            assertThat(e.line()).isEqualTo(e.getMessage().contains("end of the text") ? e.line() : 1);
            assertThat(e.column()).isBetween(1, sql.length() + 1);
            assertThat(e.getMessage()).doesNotContain("Exception", "org.apache", "\n");
            return false;
        }
        assertThat(names.sources().stream().map(name -> name.name().toLowerCase(Locale.ROOT)))
                .containsAll(script.session
                        .scans()
                        .map(scan -> scan.stream().name().toLowerCase(Locale.ROOT))
                        .toList());
        if (names.equals(Session.COMPILER.names(joined(seed.tokens())))
                && script.session.scans().count() >= names.sources().size()) {
            IntStream.range(0, seed.input().size())
                    .forEach(i -> script.run(seed.declarations().size() + i));
        }
        script.session.resume();
        script.session.watermark(Receiver.END_OF_TIME);
        return true;
    }

    private <T> T any(List<T> items) {
        return items.get(random.nextInt(items.size()));
    }
}
