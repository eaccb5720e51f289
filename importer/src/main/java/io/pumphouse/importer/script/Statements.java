package io.pumphouse.importer.script;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The statements of one script, each without its semicolon.
 *
 * @param closingComments those after the last statement
 */
public record Statements(List<List<Token>> all, List<String> closingComments) {
    private static final Set<String> VERBS = Set.of("CREATE", "ALTER", "DROP");
    private static final Pattern RUN = Pattern.compile("(?i)!run\\s++(?:\\S*/)?([^\\s;/]++)");

    /**
     * Splits a script.
     *
     * @param given the files of this import, against which {@code !run} lines are checked
     */
    public static Statements of(Script script, List<String> given, Notes notes) {
        Lexer lexer = new Lexer(script, command -> checkRun(command, given, notes));
        List<List<Token>> all = new ArrayList<>();
        List<Token> current = new ArrayList<>();
        List<String> closing = new ArrayList<>();
        try {
            while (true) {
                Token token = lexer.next();
                boolean ends = token.text().isEmpty() || token.keyword().equals(";");
                if (!current.isEmpty() && (ends || startsStatement(token, current))) {
                    all.add(current);
                    current = new ArrayList<>();
                }
                if (ends) {
                    closing.addAll(token.gap().comments());
                } else {
                    current.add(token);
                }
                if (token.text().isEmpty()) {
                    break;
                }
            }
        } catch (ScriptError e) {
            notes.error(e.place(), e.getMessage() + ", so this statement and the rest of the file are left out");
        }
        return new Statements(all, closing);
    }

    /** A semicolon is often forgotten. */
    private static boolean startsStatement(Token token, List<Token> current) {
        Token last = current.get(current.size() - 1);
        return VERBS.contains(token.keyword())
                && token.place().line() > last.place().line()
                && !Set.of(",", "(", ".", "AS", "SELECT").contains(last.keyword());
    }

    private static void checkRun(Lexer.Command command, List<String> given, Notes notes) {
        Matcher run = RUN.matcher(command.text());
        if (run.lookingAt() && given.stream().noneMatch(file -> ("/" + file).endsWith("/" + run.group(1)))) {
            notes.error(command.place(), "!run is not followed; give " + run.group(1) + " on the command line too");
        }
    }
}
