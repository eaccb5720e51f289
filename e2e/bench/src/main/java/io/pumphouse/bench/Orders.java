package io.pumphouse.bench;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.Consumer;

/** The input of every case: the same orders on every machine, in time order, 1,000 to a second of event time. */
final class Orders {
    /** Both engines read this declaration. */
    static final String COLUMNS = "order_id BIGINT, ts TIMESTAMP(3), customer VARCHAR(16), country VARCHAR(2),"
            + " product VARCHAR(24), quantity INTEGER, price DECIMAL(10,2), note VARCHAR(64)";

    /** Part of the name of stored data. Changing it, as any change to the rows should, makes the data anew. */
    static final long SEED = 20_260_101;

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

    record Order(
            long id,
            String time,
            String customer,
            String country,
            String product,
            int quantity,
            BigDecimal price,
            String note) {}

    private Orders() {}

    static void generate(long rows, Consumer<Order> to) {
        SplittableRandom random = new SplittableRandom(SEED);
        for (long id = 0; id < rows; id++) {
            to.accept(new Order(
                    id,
                    TIME.format(START.plusMillis(id)),
                    "customer-" + random.nextInt(CUSTOMERS),
                    pick(COUNTRIES, random),
                    pick(PRODUCTS, random),
                    random.nextInt(1, 10),
                    BigDecimal.valueOf(random.nextInt(100, 20_000), 2),
                    pick(NOTES, random)));
        }
    }

    private static String pick(List<String> choices, SplittableRandom random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
