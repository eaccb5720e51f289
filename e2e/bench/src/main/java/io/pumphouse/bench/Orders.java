package io.pumphouse.bench;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Orders from 10,000 customers, 1,000 to a second of event time. */
record Orders(long seed, Set<Shape> shapes) implements Input {
    private static final String COLUMNS = "order_id BIGINT, ts TIMESTAMP(3), customer VARCHAR(16), country VARCHAR(2),"
            + " product VARCHAR(24), quantity INTEGER, price DECIMAL(10,2), note VARCHAR(64)";
    private static final List<String> EXTRAS =
            IntStream.range(0, 192).mapToObj(i -> "extra_" + i).toList();

    private static final int CUSTOMERS = 10_000;
    private static final Instant START = Instant.parse("2026-01-01T00:00:00Z");
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSS", Locale.ROOT).withZone(ZoneOffset.UTC);
    private static final List<String> COUNTRIES = List.of("BR", "CA", "DE", "ES", "FR", "GB", "IN", "JP", "NO", "US");
    private static final List<String> PRODUCTS =
            List.of("ball-valve", "gasket-set", "impeller", "pressure-gauge", "flow-meter", "suction-hose");
    private static final List<String> NOTES = List.of(
            "leave with the porter at the north gate",
            "ring twice, and wait by the side door",
            "fragile: keep this side up and dry",
            "second of three parts of a larger order");
    private static final List<String> FOREIGN_NOTES = List.of(
            "beim Pförtner am Nordtor, Straße 5",
            "北門の守衛に預けてください",
            "хрупкое: не кантовать, \"верх\" 📦",
            "δεύτερο από τρία μέρη \\ 2/3");

    /** The time so many milliseconds into an input, as both engines read it. */
    static String time(long millis) {
        return TIME.format(START.plusMillis(millis));
    }

    static <T> T pick(List<T> choices, SplittableRandom random) {
        return choices.get(random.nextInt(choices.size()));
    }

    @Override
    public String name() {
        return "orders";
    }

    @Override
    public String columns() {
        return COLUMNS
                + IntStream.range(0, extras())
                        .mapToObj(i -> ", " + EXTRAS.get(i) + (i % 2 == 0 ? " INTEGER" : " VARCHAR(2)"))
                        .collect(Collectors.joining());
    }

    @Override
    public String id() {
        return "orders-" + seed
                + shapes.stream()
                        .map(shape -> "-" + shape.name().toLowerCase(Locale.ROOT))
                        .collect(Collectors.joining());
    }

    @Override
    public boolean reordered() {
        return shapes.contains(Shape.REORDERED);
    }

    @Override
    public void generate(long size, Consumer<Map<String, @Nullable Object>> to) {
        SplittableRandom random = new SplittableRandom(seed);
        boolean foreign = shapes.contains(Shape.UNICODE);
        Map<String, @Nullable Object> row = new LinkedHashMap<>();
        for (long id = 0; id < size; id++) {
            row.put("order_id", id);
            row.put("ts", time(id));
            row.put("customer", orNull((foreign ? "clienté-顧客" : "customer-") + customer(random), random));
            row.put("country", orNull(pick(COUNTRIES, random), random));
            row.put("product", orNull(pick(PRODUCTS, random), random));
            row.put("quantity", orNull(random.nextInt(1, 10), random));
            row.put("price", orNull(BigDecimal.valueOf(random.nextInt(100, 20_000), 2), random));
            row.put("note", orNull(pick(foreign ? FOREIGN_NOTES : NOTES, random), random));
            for (int i = 0; i < extras(); i++) {
                row.put(EXTRAS.get(i), orNull(i % 2 == 0 ? random.nextInt(1000) : pick(COUNTRIES, random), random));
            }
            to.accept(row);
        }
    }

    private int extras() {
        return shapes.contains(Shape.WIDE) ? EXTRAS.size() : 0;
    }

    private int customer(SplittableRandom random) {
        return shapes.contains(Shape.SKEWED)
                ? (int) (CUSTOMERS * Math.pow(random.nextDouble(), 3))
                : random.nextInt(CUSTOMERS);
    }

    private @Nullable Object orNull(Object value, SplittableRandom random) {
        return shapes.contains(Shape.NULLS) && random.nextInt(10) == 0 ? null : value;
    }
}
