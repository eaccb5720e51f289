package io.pumphouse.planner.sql;

import io.pumphouse.model.function.Notation;
import io.pumphouse.model.function.SimilarPattern;
import io.pumphouse.model.plan.Expr;
import io.pumphouse.model.plan.Operator;
import io.pumphouse.model.type.SqlType;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Plans the forms of SUBSTRING and SIMILAR, and checks what is given beside a constant regular expression. */
final class Patterns {
    private static final Pattern REFERENCE = Pattern.compile("\\\\.|\\$(\\d|\\{\\w+})?|\\\\", Pattern.DOTALL);

    private Patterns() {}

    /** The form with commas. */
    static Expr substring(Functions functions, Arguments arguments) {
        Expr part = substringFrom(functions, arguments);
        if (isPattern(arguments.get(1))) {
            return part;
        }
        String length = part.type().kind().isBinary() ? "OCTET_LENGTH" : "CHAR_LENGTH";
        Expr pastTheEnd = Operators.test(
                Operator.GREATER,
                part.children().get(1),
                functions.fromCatalog(arguments.with(length, part.children().get(0))));
        return Operators.nullIf(pastTheEnd, part, arguments.where());
    }

    static Expr substringFrom(Functions functions, Arguments arguments) {
        if (!isPattern(arguments.get(1))) {
            return functions.fromCatalog(new Arguments("SUBSTR", arguments.values(), arguments.where()));
        }
        return arguments.count() == 2
                ? functions.fromCatalog(new Arguments("REGEXP_EXTRACT", arguments.values(), arguments.where()))
                : substringSimilar(functions, arguments);
    }

    private static boolean isPattern(Expr argument) {
        return argument.type().kind().isText() && !argument.type().equals(Types.UNTYPED_NULL);
    }

    static Expr substringSimilar(Functions functions, Arguments arguments) {
        return functions.fromCatalog(arguments
                .expect(3, 3)
                .with("REGEXP_EXTRACT", arguments.get(0), regex(functions, arguments), Literals.integer(1)));
    }

    static Expr similarTo(Functions functions, Arguments arguments) {
        return functions.fromCatalog(
                arguments.with("REGEXP_FULL_MATCH", arguments.get(0), regex(functions, arguments)));
    }

    /** Translates the second argument, with the third as its escape. */
    private static Expr regex(Functions functions, Arguments arguments) {
        Expr escape = arguments.count() > 2 ? arguments.get(2) : Literals.text("");
        Arguments given = arguments.with(arguments.name(), arguments.get(0), arguments.get(1), escape);
        Expr translation = functions.fromCatalog(arguments.with("SIMILAR_TO_REGEX", arguments.get(1), escape));
        if (given.literal(1).isEmpty() || given.literal(2).isEmpty() || given.secret(2) != null) {
            return translation;
        }
        String regex = given.checked(
                1,
                () -> SimilarPattern.toRegex(
                        given.literal(1).orElseThrow(), given.literal(2).orElseThrow()));
        return new Expr.Literal(regex, SqlType.VARCHAR, given.secret(1));
    }

    static Expr extract(Functions functions, Arguments arguments) {
        Expr call = functions.fromCatalog(arguments);
        if (arguments.count() == 3 && arguments.get(2).type().kind().isInteger()) {
            arguments.literal(2).ifPresent(group -> requireGroup(arguments, 2, Long.parseLong(group)));
        }
        return call;
    }

    static Expr replace(Functions functions, Arguments arguments) {
        Expr call = functions.fromCatalog(arguments);
        Matcher reference = REFERENCE.matcher(arguments.literal(2).orElse(""));
        while (reference.find()) {
            if (reference.group().length() == 1) {
                throw SqlException.at(
                        arguments.position(2),
                        "in a replacement $1 is a group; write \\$ for a dollar and \\\\ for a backslash");
            }
            if (reference.group(1) != null && reference.group(1).length() == 1) {
                requireGroup(arguments, 2, Long.parseLong(reference.group(1)));
            }
        }
        return call;
    }

    private static void requireGroup(Arguments arguments, int index, long group) {
        if (arguments.literal(1).isPresent() && (group < 0 || group > groups(arguments))) {
            throw SqlException.at(
                    arguments.position(index), "the regular expression has no such group; put brackets around one");
        }
    }

    /** Of the second argument, which must be constant. */
    static int groups(Arguments arguments) {
        return arguments
                .constant(1, "the regular expression", Notation.REGEX, Pattern.class)
                .matcher("")
                .groupCount();
    }
}
