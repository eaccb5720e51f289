package io.pumphouse.cli.manifest;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;

/** Rewords the YAML parser's errors. Its own words quote the file, and a password is the likeliest thing to lack quotes. */
final class SyntaxError {
    static final String TOO_DEEP = "values are nested over the limit of " + YamlFile.MAX_DEPTH + " levels";

    private static final List<Map.Entry<String, String>> ADVICE = List.of(
            Map.entry("Nesting Depth exceeded", TOO_DEEP),
            Map.entry("special characters", "the file holds a control character; save it as UTF-8 text"),
            Map.entry(
                    "found undefined alias", "no anchor has the name of this alias; quote a value that starts with *"),
            Map.entry("found character '\\t", "a tab indents this line; use spaces"),
            Map.entry("found character", "a value starts with a character that YAML reserves; quote it"),
            Map.entry("mapping values are not allowed", "unexpected ': '; quote the value, or mend the indentation"),
            Map.entry("could not find expected ':'", "a key lacks its ':', or this line is not indented enough"),
            Map.entry(
                    "found unknown escape",
                    "unknown escape in double quotes; use single quotes, or double the backslash"),
            Map.entry("found unexpected end of stream", "a quote is never closed"),
            Map.entry("found unexpected document separator", "a quote is never closed"),
            Map.entry(
                    "expected <block end>",
                    "this does not line up with the lines above; mend the indentation or quotes"),
            Map.entry("expected ',' or", "a comma or a closing bracket is missing"));

    /** These are noticed some lines after the mistake. */
    private static final Set<String> STARTS_EARLIER =
            Set.of("while scanning a simple key", "while scanning a quoted scalar");

    private SyntaxError() {}

    static Finding describe(String file, YAMLException error) {
        String problem = String.valueOf(error.getMessage());
        int line = 0;
        if (error instanceof MarkedYAMLException marked) {
            problem = String.valueOf(marked.getProblem());
            boolean earlier = STARTS_EARLIER.contains(String.valueOf(marked.getContext()));
            line = (earlier ? marked.getContextMark() : marked.getProblemMark()).getLine() + 1;
        }
        for (Map.Entry<String, String> advice : ADVICE) {
            if (problem.startsWith(advice.getKey())) {
                return Finding.error(file, line, advice.getValue());
            }
        }
        return Finding.error(file, line, "this is not valid YAML; check the quotes and indentation");
    }
}
