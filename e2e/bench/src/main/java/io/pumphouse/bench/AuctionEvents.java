package io.pumphouse.bench;

import static io.pumphouse.bench.Orders.pick;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The input of {@link Nexmark}: one event a millisecond, and of each 50 one new person, three auctions and 46 bids. An
 * event has only the fields of its kind. Bids go to recent auctions, from recent people, and many to one of each.
 */
record AuctionEvents(long seed) implements Input {
    private static final int ROUND = 50;
    private static final int AUCTIONS_A_ROUND = 3;
    private static final int OPEN_AUCTIONS = 100;
    private static final int ACTIVE_PEOPLE = 1000;
    private static final List<String> NAMES = List.of("Ada", "Bo", "Chidi", "Dana", "Emil", "Farah", "Goran", "Hana");
    private static final List<String> CITIES = List.of("Boise", "Bend", "Fresno", "Mesa", "Reno", "Tacoma");
    private static final List<String> REGIONS = List.of("ID", "OR", "CA", "AZ", "NV", "WA");
    private static final List<String> CHANNELS = List.of("Search", "Social", "Store", "Mail");

    @Override
    public String name() {
        return "events";
    }

    @Override
    public String columns() {
        return """
                kind VARCHAR, ts TIMESTAMP(3), id BIGINT, name VARCHAR, email VARCHAR, card VARCHAR, city VARCHAR, \
                region VARCHAR, item VARCHAR, description VARCHAR, opening BIGINT, reserve BIGINT, \
                expires TIMESTAMP(3), seller BIGINT, category BIGINT, auction BIGINT, bidder BIGINT, price BIGINT, \
                channel VARCHAR, url VARCHAR, extra VARCHAR""";
    }

    @Override
    public String id() {
        return "auctions-" + seed;
    }

    @Override
    public void generate(long size, Consumer<Map<String, @Nullable Object>> to) {
        SplittableRandom random = new SplittableRandom(seed);
        for (long event = 0; event < size; event++) {
            long place = event % ROUND;
            long people = event / ROUND + 1;
            long auctions = event / ROUND * AUCTIONS_A_ROUND + Math.min(place, AUCTIONS_A_ROUND);
            Map<String, @Nullable Object> row = new LinkedHashMap<>();
            row.put("kind", place == 0 ? "person" : place <= AUCTIONS_A_ROUND ? "auction" : "bid");
            row.put("ts", Orders.time(event));
            if (place == 0) {
                person(row, people, random);
            } else if (place <= AUCTIONS_A_ROUND) {
                auction(row, auctions, people, event, random);
            } else {
                bid(row, auctions, people, random);
            }
            to.accept(row);
        }
    }

    private static void person(Map<String, @Nullable Object> row, long id, SplittableRandom random) {
        int home = random.nextInt(CITIES.size());
        row.put("id", id);
        row.put("name", pick(NAMES, random) + " " + letters(7, random));
        row.put("email", letters(7, random) + "@example.com");
        row.put("card", "no. " + random.nextLong(1_000_000_000_000L));
        row.put("city", CITIES.get(home));
        row.put("region", REGIONS.get(home));
        row.put("extra", letters(120, random));
    }

    private static void auction(
            Map<String, @Nullable Object> row, long id, long people, long now, SplittableRandom random) {
        long opening = price(random);
        row.put("id", id);
        row.put("item", letters(20, random));
        row.put("description", letters(100, random));
        row.put("opening", opening);
        row.put("reserve", opening + price(random));
        row.put("expires", Orders.time(now + random.nextInt(1, 3500)));
        row.put("seller", recent(people, ACTIVE_PEOPLE, 0.75, random));
        row.put("category", random.nextInt(10, 15));
        row.put("extra", letters(300, random));
    }

    private static void bid(Map<String, @Nullable Object> row, long auctions, long people, SplittableRandom random) {
        row.put("auction", recent(auctions, OPEN_AUCTIONS, 0.5, random));
        row.put("bidder", recent(people, ACTIVE_PEOPLE, 0.75, random));
        row.put("price", price(random));
        int partner = random.nextBoolean() ? random.nextInt(10_000) : -1;
        row.put("channel", partner < 0 ? pick(CHANNELS, random) : "partner-" + partner);
        row.put(
                "url",
                "https://example.com/" + letters(4, random) + "/" + letters(4, random) + "/" + letters(4, random)
                        + "/lot?page=1" + (partner > 1000 ? "&channel_id=" + partner : ""));
        row.put("extra", letters(random.nextInt(50, 90), random));
    }

    /** One of the newest ids so far, which count from 1. The hot one changes with every hundred. */
    private static long recent(long newest, int among, double hotShare, SplittableRandom random) {
        return random.nextDouble() < hotShare
                ? (newest - 1) / 100 * 100 + 1
                : newest - random.nextLong(Math.min(newest, among));
    }

    /** In cents, spread evenly over six powers of ten. */
    private static long price(SplittableRandom random) {
        return Math.round(100 * Math.pow(10, 6 * random.nextDouble()));
    }

    private static String letters(int count, SplittableRandom random) {
        char[] letters = new char[count];
        for (int i = 0; i < count; i++) {
            letters[i] = (char) random.nextInt('a', 'z' + 1);
        }
        return new String(letters);
    }

    /** The table in which q13 looks up each bid. Flink needs a time on its rows, which is before every event. */
    record Shelves() implements Input {
        @Override
        public String name() {
            return "shelves";
        }

        @Override
        public String columns() {
            return "shelf BIGINT, label VARCHAR, ts TIMESTAMP(3)";
        }

        @Override
        public String id() {
            return name();
        }

        @Override
        public String tableKey() {
            return "shelf";
        }

        @Override
        public void generate(long size, Consumer<Map<String, @Nullable Object>> to) {
            for (int shelf = 0; shelf < Math.min(size, 10_000); shelf++) {
                Map<String, @Nullable Object> row = new LinkedHashMap<>();
                row.put("shelf", shelf);
                row.put("label", "shelf-" + shelf);
                row.put("ts", Orders.time(-1));
                to.accept(row);
            }
        }
    }
}
