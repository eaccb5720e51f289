package io.pumphouse.importer.query;

import io.pumphouse.importer.ddl.Option;
import io.pumphouse.importer.script.Notes;
import io.pumphouse.importer.script.Span;
import io.pumphouse.importer.script.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A pump's {@code $(variables)}. */
final class Variables {
    private static final Pattern OF_THE_OLD_ENGINE = Pattern.compile("(?i)(checkpoint|llvm)\\..*");

    private final List<Option> set = new ArrayList<>();
    private final Notes notes;

    Variables(Notes notes) {
        this.notes = notes;
    }

    void add(List<Option> options) {
        for (Option option : options) {
            if (OF_THE_OLD_ENGINE.matcher(option.name()).matches()) {
                notes.warn(option.place(), "option " + option.name() + " is dropped, since it tuned the old engine");
            } else {
                set.add(option);
            }
        }
    }

    List<Option> all() {
        return Option.merge(List.of(), set);
    }

    /** One that is not set was NULL, where Pumphouse would refuse the pump. */
    Value use(Text text, Span variable) {
        Span inside = variable.inside(1);
        int as = inside.find("AS");
        String name = inside.sub(0, as).tokens().stream().map(Token::value).collect(Collectors.joining());
        String type = as < inside.size() ? inside.from(as + 1).compact() : "VARCHAR";
        if (Option.value(set, name).isEmpty()) {
            notes.warn(variable.place(), "variable " + name + " is not set, so NULL is written in its place");
            text.replace(variable, "CAST(NULL AS " + type + ")");
        }
        return Value.of(text.grammar().type(type));
    }

    /** Makes a variable of a literal that holds a password, so that it can go into a Secret. */
    String conceal(Token literal) {
        String name = "login_url_" + (set.size() + 1);
        set.add(new Option(name, literal.value(), literal.place(), List.of()));
        return "$(" + name + ")";
    }
}
