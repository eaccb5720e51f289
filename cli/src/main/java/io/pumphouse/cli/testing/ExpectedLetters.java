package io.pumphouse.cli.testing;

import io.pumphouse.cli.manifest.Located;
import io.pumphouse.model.MemberId;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.report.DeadLetter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The dead letters that a test must make: one for each entry, and no others. */
final class ExpectedLetters {
    private record Made(QualifiedName pump, DeadLetter letter) {
        @Override
        public String toString() {
            return "{pump: " + pump.name() + ", cause: " + letter.cause() + "} " + letter.origin() + ": "
                    + letter.message();
        }
    }

    private record Wanted(String text, Predicate<Made> fits) {}

    private final List<Wanted> wanted;

    ExpectedLetters(List<Located> entries, List<QualifiedName> pumps) {
        wanted = entries.stream().map(entry -> read(entry, pumps)).toList();
    }

    private static Wanted read(Located entry, List<QualifiedName> pumps) {
        Predicate<Made> fits = made -> true;
        StringJoiner text = new StringJoiner(", ", "{", "}");
        for (Map.Entry<String, Located> field : Shapes.fields(entry, "a dead letter", "pump", "cause", "message")
                .entrySet()) {
            String value = Shapes.text(field.getValue(), field.getKey());
            text.add(field.getKey() + ": " + value);
            fits = fits.and(
                    switch (field.getKey()) {
                        case "pump" ->
                            ofPump(Shapes.named(value, field.getValue(), pumps, "the test runs no Pump " + value));
                        case "cause" -> ofCause(value, field.getValue());
                        default -> made -> made.letter.message().contains(value);
                    });
        }
        return new Wanted(text.toString(), fits);
    }

    private static Predicate<Made> ofPump(QualifiedName pump) {
        return made -> made.pump.equals(pump);
    }

    private static Predicate<Made> ofCause(String typed, Located where) {
        List<String> causes =
                Stream.of(DeadLetter.Cause.values()).map(Enum::name).toList();
        String cause = typed.toUpperCase(Locale.ROOT).replace(' ', '_');
        if (!causes.contains(cause)) {
            throw Mistake.unknown(where, "unknown cause " + typed, typed, causes);
        }
        return made -> made.letter.cause().name().equals(cause);
    }

    /** Empty if they agree. */
    List<String> differences(Map<MemberId, List<DeadLetter>> letters) {
        List<Made> made = new ArrayList<>();
        letters.forEach((member, own) -> own.forEach(letter -> made.add(new Made(member.name(), letter))));
        Map<Integer, Wanted> claims = new HashMap<>();
        List<String> missing = new ArrayList<>();
        for (Wanted entry : wanted) {
            if (!claim(entry, made, claims, new HashSet<>())) {
                missing.add(entry.text);
            }
        }
        List<String> extra = IntStream.range(0, made.size())
                .filter(place -> !claims.containsKey(place))
                .mapToObj(place -> made.get(place).toString())
                .toList();
        return Stream.concat(RowDiff.marked("- ", missing).stream(), RowDiff.marked("+ ", extra).stream())
                .toList();
    }

    /** A loose entry gives up its letter to a strict one if it can take another, so their order never matters. */
    private static boolean claim(Wanted entry, List<Made> made, Map<Integer, Wanted> claims, Set<Integer> tried) {
        for (int place = 0; place < made.size(); place++) {
            if (entry.fits.test(made.get(place)) && tried.add(place)) {
                Wanted rival = claims.get(place);
                if (rival == null || claim(rival, made, claims, tried)) {
                    claims.put(place, entry);
                    return true;
                }
            }
        }
        return false;
    }
}
