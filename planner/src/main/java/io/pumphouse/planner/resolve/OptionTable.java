package io.pumphouse.planner.resolve;

import io.pumphouse.model.catalog.Catalog;
import io.pumphouse.model.catalog.ConnectorSpec;
import io.pumphouse.model.catalog.FormatSpec;
import io.pumphouse.model.option.Direction;
import io.pumphouse.model.option.OptionSpec;
import io.pumphouse.model.option.OptionTrait;
import io.pumphouse.model.plan.OptionsQuery;
import io.pumphouse.planner.api.Spelling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A set of option declarations, searched by what a user typed. */
final class OptionTable {
    static final String PARSER = "PARSER";
    static final String FORMATTER = "FORMATTER";

    private final List<OptionSpec> options;
    private final List<OptionSpec> locating;

    private final List<OptionSpec> families;
    // Kafka declares hundreds of options.
    private final Map<String, List<OptionSpec>> byName = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<List<String>, OptionTable> withFormats = new HashMap<>();

    /** An option, with the canonical spelling of what was typed. */
    record Match(String name, OptionSpec option) {}

    OptionTable(List<OptionSpec> options) {
        this.options = options;
        this.locating = options.stream()
                .filter(option -> option.has(OptionTrait.IDENTITY) || option.has(OptionTrait.ENDPOINT))
                .toList();
        this.families = options.stream().filter(OptionSpec::isFamily).toList();
        for (OptionSpec option : options) {
            spellings(option)
                    .forEach(name -> byName.computeIfAbsent(name, unused -> new ArrayList<>())
                            .add(option));
        }
    }

    private static Stream<String> spellings(OptionSpec option) {
        return option.isFamily() ? Stream.empty() : Stream.concat(Stream.of(option.name()), option.aliases().stream());
    }

    List<OptionSpec> options() {
        return options;
    }

    /** Those that say where the data is. */
    List<OptionSpec> locating() {
        return locating;
    }

    /** A connector's own options, with those that the planner handles for it. */
    static OptionTable of(ConnectorSpec connector, Catalog catalog) {
        List<OptionSpec> options = new ArrayList<>(connector.options());
        options.add(SavedOptions.SWITCH);
        options.add(OptionsQuery.OPTION);
        if (connector.formatted()) {
            connector.directions().forEach(direction -> options.add(formatOption(catalog, direction)));
        }
        return new OptionTable(options);
    }

    static String formatKey(Direction direction) {
        return direction == Direction.SOURCE ? PARSER : FORMATTER;
    }

    private static OptionSpec formatOption(Catalog catalog, Direction direction) {
        List<String> formats = catalog.formats().stream()
                .filter(format -> format.directions().contains(direction))
                .map(FormatSpec::name)
                .toList();
        return OptionSpec.choice(formatKey(direction), formats, "The format of the records.")
                .alias("FORMAT_TYPE")
                .onlyFor(direction)
                .with(OptionTrait.REQUIRED);
    }

    OptionTable with(List<FormatSpec> formats) {
        return withFormats.computeIfAbsent(
                formats.stream().map(FormatSpec::name).toList(),
                unused -> new OptionTable(
                        Stream.concat(options.stream(), formats.stream().flatMap(format -> format.options().stream()))
                                .toList()));
    }

    /** Every declaration that the name may mean. A family counts only if no option has the very name. */
    List<Match> matches(String typed) {
        return byName.getOrDefault(typed, families).stream()
                .flatMap(option -> option.canonical(typed).map(name -> new Match(name, option)).stream())
                .toList();
    }

    boolean has(String typed, OptionTrait trait) {
        return matches(typed).stream().anyMatch(match -> match.option().has(trait));
    }

    Optional<Match> find(String typed, Direction direction) {
        return matches(typed).stream()
                .filter(match -> match.option().appliesTo(direction))
                .findFirst();
    }

    String unknown(Setting setting, ConnectorSpec connector) {
        Stream<String> names = options.stream().flatMap(OptionTable::spellings);
        return "unknown " + setting.label()
                + OptionAdvice.hint(connector.type(), setting.name())
                        .or(() -> Spelling.hint(setting.name(), names))
                        .orElse("; remove it, or see the options of the " + connector.type() + " connector");
    }
}
