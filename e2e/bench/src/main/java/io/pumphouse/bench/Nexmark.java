package io.pumphouse.bench;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.pumphouse.testkit.Figure;
import io.pumphouse.testkit.Figures;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The queries of nexmark.sql as cases, and the figure that sums them up. */
record Nexmark(List<Case> queries) {
    static final double TARGET_MEAN = 5;
    static final double TARGET_EACH = 2;

    private static final Pattern QUERY = Pattern.compile(
            "^== (q\\d+) (.*?)\n-- columns: (.*?)\n-- (?:both|pumphouse):\n(.*?)(?:-- flink:\n(.*?))?(?=\n==|\\z)",
            Pattern.MULTILINE | Pattern.DOTALL);
    private static final List<String> BANDS =
            List.of("price < 10000", "price >= 10000 AND price < 1000000", "price >= 1000000");

    private static final String VIEWS = """
            WITH people AS (SELECT ts, id, name, city, region FROM events WHERE kind = 'person'),
            auctions AS (SELECT ts, id, item, description, expires, seller, category FROM events WHERE kind = 'auction'),
            bids AS (SELECT ts, auction, bidder, price, channel, url, extra FROM events WHERE kind = 'bid')
            """;

    /** The bids that came while their auction was open. Flink narrows a join's inputs unasked, and Pumphouse does not. */
    private static final String OFFERS = """
            , offers AS (
              SELECT b.ts, b.bidder, b.price, a.id, a.item, a.seller, a.category
              FROM (SELECT ts, id, item, expires, seller, category FROM auctions) AS a
              JOIN (SELECT ts, auction, bidder, price FROM bids) AS b
              ON b.auction = a.id AND b.ts BETWEEN a.ts AND a.ts + INTERVAL '4' SECOND
              WHERE b.ts <= a.expires)
            """;

    static Nexmark of(long seed) throws IOException {
        try (InputStream text = requireNonNull(Nexmark.class.getResourceAsStream("nexmark.sql"))) {
            return new Nexmark(QUERY.matcher(new String(text.readAllBytes(), UTF_8))
                    .results()
                    .map(query -> toCase(query, seed))
                    .toList());
        }
    }

    private static Case toCase(MatchResult found, long seed) {
        String ours = found.group(4);
        String theirs = found.group(5) == null ? ours : found.group(5);
        String columns = Pattern.compile("\\{(\\w+)} (\\w+)")
                .matcher(found.group(3))
                .replaceAll(column -> IntStream.rangeClosed(0, BANDS.size())
                        .mapToObj(band -> "$1_" + band + " $2")
                        .collect(Collectors.joining(", ")));
        List<Input> inputs = ours.contains("shelves")
                ? List.of(new AuctionEvents(seed), new AuctionEvents.Shelves())
                : List.of(new AuctionEvents(seed));
        Query query = new Query(columns, complete(ours), complete(theirs));
        return new Case("nexmark/" + found.group(1), found.group(2), query, inputs, new FileTransport(Encoding.JSON), 0)
                .with(Case.Effort.FEWER_ROWS_AND_RUNS);
    }

    private static String complete(String sql) {
        String banded = Pattern.compile("\\{(.*?)}")
                .matcher(sql)
                .replaceAll(call -> BANDS.stream()
                        .map(band -> ", $1 FILTER (WHERE " + band + ")")
                        .collect(Collectors.joining("", "$1", "")));
        return VIEWS + (sql.contains("offers") ? OFFERS : "") + banded;
    }

    /** Each brings the figure up to date, so that the queries can be measured in several invocations. */
    List<Measurement> measurements() {
        record Counted(Case query, Nexmark all) implements Measurement {
            @Override
            public String name() {
                return query.name();
            }

            @Override
            public void measure(Rig rig) throws IOException, InterruptedException {
                query.measure(rig);
                all.recordFigure();
            }
        }
        return queries.stream()
                .<Measurement>map(query -> new Counted(query, this))
                .toList();
    }

    private void recordFigure() throws IOException {
        record Result(String query, Multiple times) {}
        List<Result> results = new ArrayList<>();
        for (Case query : queries) {
            Outcome.recorded(query.name())
                    .flatMap(Outcome::multiple)
                    .ifPresent(times -> results.add(new Result(query.name().replace("nexmark/", ""), times)));
        }
        if (results.isEmpty()) {
            return;
        }
        results.sort(Comparator.comparingDouble(result -> result.times().median()));
        List<Multiple> all = results.stream().map(Result::times).toList();
        double mean = mean(all, Multiple::median);
        Figures.record(new Figure(
                "nexmark",
                "Nexmark, " + results.size() + " of " + queries.size() + " queries",
                String.format(Locale.ROOT, "geometric mean %.0fx, none under %.0fx", TARGET_MEAN, TARGET_EACH),
                String.format(
                        Locale.ROOT,
                        "%s; the least is %s, at %.1fx",
                        new Multiple(mean, mean(all, Multiple::lowest), mean(all, Multiple::highest)),
                        results.get(0).query(),
                        all.get(0).shown()),
                results.size() == queries.size()
                        && mean >= TARGET_MEAN
                        && all.get(0).median() >= TARGET_EACH));
    }

    private static double mean(List<Multiple> all, ToDoubleFunction<Multiple> figure) {
        return Math.exp(
                all.stream().mapToDouble(figure).map(Math::log).average().orElseThrow());
    }
}
