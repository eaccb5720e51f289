package io.pumphouse.model.function;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class ProbedPatternTest {
    private static final List<String> PIECES = List.of("""
            a a b . ( ( ) ) (?: (?= (?! (?<= (?<! (?> (?i) (?i: (?<n> | | ? * + {2} {0,1} ?? *+ ^ $ \\b \\B \\z \\1 \\k<n> [ [^ ] [a|)]
            \\( \\| \\\\ \\Q \\E \\Q)|\\E \\p{L} \\x{61} \\c| && - } 1""".split("\\s"));

    @Property(tries = 30_000, seed = "7")
    void theProbesChangeNoMatch(@ForAll long seed) {
        Random random = new Random(seed);
        String regex = random.ints(1 + random.nextInt(7), 0, PIECES.size())
                .mapToObj(PIECES::get)
                .collect(Collectors.joining());
        String text = random.ints(random.nextInt(7), 0, 8)
                .mapToObj(i -> "aabA|)] ".substring(i, i + 1))
                .collect(Collectors.joining());
        Pattern plain;
        try {
            plain = Pattern.compile(regex);
        } catch (PatternSyntaxException e) {
            assertThatThrownBy(() -> ProbedPattern.compile(regex))
                    .hasMessageStartingWith("not a valid regular expression");
            return;
        }
        assertThat(matches(ProbedPattern.compile(regex), text))
                .as("%s on %s", regex, text)
                .isEqualTo(matches(plain, text));
    }

    private static List<String> matches(Pattern pattern, String text) {
        return pattern.matcher(text)
                .results()
                .map(match -> match.start() + "-" + match.end() + "/" + match.groupCount())
                .toList();
    }
}
