package io.pumphouse.cli.manifest;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class YamlFileTest {
    private final List<Finding> findings = new ArrayList<>();

    private List<Located> read(String text) {
        return YamlFile.read("a.yaml", text, findings::add);
    }

    /** Each right-hand side is what {@code kubectl label --local -o json} printed. */
    @ParameterizedTest
    @CsvSource(delimiterString = "=>", quoteCharacter = '`', textBlock = """
            [y, N, yes, yEs, On, OFF]                      => [true,false,true,"yEs",true,false]
            [~, null, Null, "", "no"]                      => [null,null,null,"","no"]
            [0777, 089, 0o17, 0x1F, 0X1f, -0x10, -0b11]    => [511,89,15,31,31,-16,-3]
            [1_000, 1__0, _1, 0x, +3, -0]                  => [1000,10,"_1","0x",3,0]
            [1e3, 1.10, 1.0, .5, 5., 1_0.5, -0.0, 1e400]   => [1000,1.1,1,0.5,5,10.5,0,"1e400"]
            [1:30, 2026-01-01, 2026-01-01T00:00:00Z]       => ["1:30","2026-01-01","2026-01-01T00:00:00Z"]
            [!!str 12, !!int "12", !foo bar, !!binary aGk=] => ["12",12,"bar","hi"]
            {y: 1, 010: 2, 1.50: 3}                        => {"true":1,"8":2,"1.5":3}
            [&b {a: 1}, {a: 5, <<: *b}, {<<: [*b, {a: 9}]}] => [{"a":1},{"a":1},{"a":1}]
            """)
    void scalarsMeanWhatTheyDoToKubectl(String yaml, String json) {
        assertThat(read(yaml).get(0).json()).hasToString(json);
        assertThat(findings).isEmpty();
    }

    @Test
    void theLastOfTwoKeysCountsWithAWarning() {
        assertThat(read("a: 1\na: 2").get(0).json()).hasToString("{\"a\":2}");
        assertThat(findings)
                .singleElement()
                .hasToString("a.yaml:2: warning: this key is given twice; the last one counts");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "|\n  SELECT a,\n\n    WRONG\n  FROM t",
                "|- # WRONG 😀\r\n  SELECT a,\r\n\r\n    WRONG\r\n",
                ">\n  SELECT\n  '😀',\n  WRONG FROM t",
                "SELECT\n  a,\n  b,\n  WRONG",
                "'SELECT\n  ''a'',\n\n  WRONG'",
                "\"SELECT\\n\n  \\\"a\\\",\\\n  b,\n  WRONG\""
            })
    void findsTheLineOfAWordInAnyStyleOfScalar(String scalar) {
        Located sql = read("note: 😀\nsql: " + scalar).get(0).nearest(List.of("sql"));
        String before = sql.json().asText().substring(0, sql.json().asText().indexOf("WRONG"));
        int line = 1 + (int) before.chars().filter(c -> c == '\n').count();

        assertThat(sql.placeOf(line, before.length() - before.lastIndexOf('\n')).line())
                .isEqualTo(5);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "*hunter2",
                "@hunter2",
                "\"hunter2",
                "\"\\hunter2\"",
                "!hunter2!x y",
                "!!hunter2 y",
                "a: hunter2",
                "{hunter2"
            })
    void aSyntaxErrorGivesTheLineAndNeverTheText(String password) {
        assertThat(read("user: pat\npassword: " + password)).isEmpty();
        assertThat(findings).singleElement().asString().startsWith("a.yaml:2: ").doesNotContain("unter2");
    }

    @Test
    void refusesAliasesThatExpandWithoutEnd() {
        String doubling = IntStream.range(1, 40)
                .mapToObj(i -> "a%d: &a%d [*a%d, *a%d]".formatted(i, i, i - 1, i - 1))
                .collect(Collectors.joining("\n", "a0: &a0 x\n", ""));

        assertThat(read(doubling)).isEmpty();
        assertThat(read("a: &a [*a]")).isEmpty();
        assertThat(read("[".repeat(100_000))).isEmpty();
        assertThat(read("a: " + "x".repeat(2 << 20))).isEmpty();
        assertThat(findings).hasSize(4).allMatch(finding -> finding.message().contains("over the limit of"));
    }

    @Property(seed = "7", tries = 2000)
    void anyTextIsReadOrRefused(
            @ForAll
                    @StringLength(max = 24)
                    @Chars({
                        'a', '1', ' ', '\n', ':', '-', '[', ']', '{', '}', '"', '\\', 'U', '&', '*', '!', '|', '<', '?',
                        '%'
                    })
                    String text) {
        List<Finding> found = new ArrayList<>();
        YamlFile.read("a.yaml", text, found::add);
        assertThat(found).allMatch(finding -> finding.line() <= text.lines().count() + 1);
    }
}
