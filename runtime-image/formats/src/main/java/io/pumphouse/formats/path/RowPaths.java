package io.pumphouse.formats.path;

import io.pumphouse.formats.text.ColumnOptions;
import io.pumphouse.formats.text.TextOptions;
import io.pumphouse.model.option.Direction;
import io.pumphouse.model.option.OptionSpec;
import io.pumphouse.model.option.OptionType;
import io.pumphouse.model.option.Options;
import io.pumphouse.model.option.ValuePath;
import io.pumphouse.model.option.ValuePath.Member;
import io.pumphouse.model.option.ValuePath.Search;
import io.pumphouse.model.option.ValuePath.Slice;
import io.pumphouse.model.option.ValuePath.Step;
import io.pumphouse.spi.Field;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Where a stream's options say that its rows and its columns are. {@link PathReader} follows them. */
public final class RowPaths {
    public static final OptionSpec ROW_PATH = OptionSpec.of(
                    "ROW_PATH",
                    OptionType.JSON_PATH,
                    "Where a record's rows are, such as $.data.items. If that is an array, each element is a row.")
            .byDefault("$")
            .onlyFor(Direction.SOURCE);
    public static final OptionSpec COLUMN_PATH = OptionSpec.of(
                    "*_PATH",
                    OptionType.JSON_PATH,
                    "Where in a row the named column's value is, such as $.customer.id. By default it is the field of that name. A path through an array, such as $.readings[*].value, gives a row for each element.")
            .onlyFor(Direction.SOURCE);

    private final List<Step> toRows;
    private final List<List<Step>> toColumns = new ArrayList<>();

    public RowPaths(List<Field> fields, Options options) {
        List<Step> typed = steps(ROW_PATH.name(), options.text(ROW_PATH));
        toRows = withinRecord(ROW_PATH.name(), typed);
        Map<Integer, String> set = ColumnOptions.byField(COLUMN_PATH, fields, options, ROW_PATH);
        for (int i = 0; i < fields.size(); i++) {
            String name = fields.get(i).column().name();
            List<Step> path = set.containsKey(i) ? steps(name + "_PATH", set.get(i)) : List.of(new Member(name));
            // A path may spell out the way to the rows, whose last step could mean nothing else.
            boolean fromRecord = !typed.isEmpty()
                    && typed.get(typed.size() - 1) instanceof Slice
                    && path.size() >= typed.size()
                    && path.subList(0, typed.size()).equals(typed);
            List<Step> inRow = fromRecord ? path.subList(typed.size(), path.size()) : path;
            toColumns.add(toRows.isEmpty() ? withinRecord(name + "_PATH", inRow) : inRow);
        }
    }

    /** Whether each record is one row, and each column is reached by {@link #names} alone. */
    public boolean isPlain() {
        return toRows.isEmpty()
                && toColumns.stream()
                        .allMatch(path -> !path.isEmpty() && path.stream().allMatch(Member.class::isInstance));
    }

    /** Whether that holds for a record with no object inside it, where a search for a name can only find a member. */
    public boolean isPlainWhenFlat() {
        return toRows.isEmpty()
                && toColumns.stream()
                        .allMatch(path ->
                                path.size() == 1 && (path.get(0) instanceof Member || path.get(0) instanceof Search))
                && !hasNamesThatDifferOnlyInCase();
    }

    /** A search gives a member to each of them, and reading by names only to the best fit. */
    private boolean hasNamesThatDifferOnlyInCase() {
        Set<String> names = new HashSet<>();
        Set<String> caseless = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        IntStream.range(0, toColumns.size()).mapToObj(this::names).forEach(names::addAll);
        caseless.addAll(names);
        return caseless.size() < names.size();
    }

    /** The way to a field, by its place in the list, if the paths are plain. */
    public List<String> names(int field) {
        return toColumns.get(field).stream()
                .map(step -> step instanceof Search search ? search.name() : ((Member) step).name())
                .toList();
    }

    /** Whether some column is the row itself, or an element of it. */
    public boolean takesRowsThatAreNoObjects() {
        return toColumns.stream().anyMatch(path -> path.isEmpty() || !(path.get(0) instanceof Member));
    }

    List<Step> toRows() {
        return toRows;
    }

    List<List<Step>> toColumns() {
        return toColumns;
    }

    /** The elements of a top-level array are records already. */
    private static List<Step> withinRecord(String option, List<Step> path) {
        List<Step> inner = !path.isEmpty() && path.get(0).equals(Slice.ALL) ? path.subList(1, path.size()) : path;
        if (!inner.isEmpty() && (inner.get(0) instanceof Slice || inner.get(0) instanceof ValuePath.Index)) {
            throw TextOptions.refusal(option
                    + " cannot pick from a top-level array, each of whose elements is a record; start it with a name");
        }
        return inner;
    }

    private static List<Step> steps(String option, String path) {
        try {
            return ValuePath.parse(path).steps();
        } catch (IllegalArgumentException e) {
            throw TextOptions.refusal(option + " " + e.getMessage());
        }
    }
}
