package io.pumphouse.importer.script;

import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The system that a script was written for. */
public enum Dialect {
    SQLSTREAM,
    KINESIS,
    SPRINGQL;

    private static final Pattern SPRINGQL_SIGN =
            Pattern.compile("^CREATE (SOURCE|SINK) | DURATION_(SECS|MILLIS) \\(| TIMESTAMP (NOT NULL )?ROWTIME [,)]");
    private static final Pattern SQLSTREAM_SIGN = Pattern.compile(
            "^(CREATE( OR REPLACE)?|SET|DROP) SCHEMA |^ALTER PUMP |^CREATE( OR REPLACE)? PUMP (\\S++ \\. )?\\S++ (STARTED|STOPPED) ");
    private static final Pattern KINESIS_SIGN =
            Pattern.compile("_001 |(SOURCE|DESTINATION)_SQL_STREAM| BY STAGGER | APPROXIMATE_ARRIVAL_TIME ");

    /** Foreign streams are no sign of SQLstream, since one may be added to a Kinesis script as its input. */
    public static Optional<Dialect> detect(List<List<Token>> statements) {
        List<String> outlines = statements.stream().map(Dialect::outline).toList();
        return Stream.of(SPRINGQL, SQLSTREAM, KINESIS)
                .filter(dialect -> outlines.stream().anyMatch(dialect.sign().asPredicate()))
                .findFirst();
    }

    private Pattern sign() {
        return switch (this) {
            case SQLSTREAM -> SQLSTREAM_SIGN;
            case KINESIS -> KINESIS_SIGN;
            case SPRINGQL -> SPRINGQL_SIGN;
        };
    }

    private static String outline(List<Token> statement) {
        return statement.stream()
                .map(token ->
                        token.kind() == Token.Kind.STRING ? "''" : token.name().replace(' ', '_'))
                .collect(Collectors.joining(" ", "", " "));
    }
}
