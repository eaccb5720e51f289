-- The questions of the Nexmark benchmark (Tucker, Tufte, Papadimos and Maier), as numbered and extended by Apache Beam
-- and by the nexmark project for Flink. Each has a title, its result's columns, and its SQL for both engines or for each.
-- Where the original keeps updating its answer, these give the answer once, at the end of the day.
-- The views people, auctions, bids and offers are in Nexmark.java, which also repeats what is in braces for each band of prices.

== q0 Pass bids through
-- columns: auction BIGINT, bidder BIGINT, price BIGINT, ts TIMESTAMP(3), extra VARCHAR
-- both:
SELECT auction, bidder, price, ts, extra FROM bids

== q1 Convert prices
-- columns: auction BIGINT, bidder BIGINT, euros DECIMAL(23,3), ts TIMESTAMP(3), extra VARCHAR
-- both:
SELECT auction, bidder, price * 0.908, ts, extra FROM bids

== q2 Select a few auctions
-- columns: auction BIGINT, price BIGINT
-- both:
SELECT auction, price FROM bids WHERE MOD(auction, 123) = 1

== q3 Sellers in three states
-- columns: name VARCHAR, city VARCHAR, region VARCHAR, auction BIGINT
-- pumphouse:
SELECT p.name, p.city, p.region, a.id
FROM (SELECT id, seller FROM auctions WHERE category = 10) OVER (RANGE INTERVAL '365' DAY PRECEDING) AS a
JOIN (SELECT id, name, city, region FROM people WHERE region IN ('OR', 'ID', 'CA'))
  OVER (RANGE INTERVAL '365' DAY PRECEDING) AS p ON p.id = a.seller
-- flink:
SELECT p.name, p.city, p.region, a.id FROM auctions AS a JOIN people AS p ON p.id = a.seller
WHERE a.category = 10 AND p.region IN ('OR', 'ID', 'CA')

== q4 Mean winning price by category
-- columns: category BIGINT, mean DECIMAL(20,6)
-- pumphouse:
SELECT category, AVG(CAST(won AS DECIMAL(14,0))) FROM (
  SELECT category, MAX(price) AS won FROM offers AS o GROUP BY FLOOR(o.ROWTIME TO DAY), id, category) AS w
GROUP BY w.ROWTIME, category
-- flink:
SELECT category, AVG(CAST(won AS DECIMAL(14,0))) FROM (
  SELECT window_start, window_end, category, MAX(price) AS won
  FROM TUMBLE(TABLE offers, DESCRIPTOR(ts), INTERVAL '1' DAY) GROUP BY window_start, window_end, id, category)
GROUP BY window_start, window_end, category

== q5 Hot items
-- columns: until_ts TIMESTAMP(3), auction BIGINT, bids BIGINT
-- pumphouse:
SELECT r.ROWTIME, auction, n FROM TABLE(GROUP_RANK(CURSOR(
  SELECT auction, COUNT(*) AS n, COUNT(*) * 1000000000 - auction AS score FROM bids AS b
  GROUP BY HOP(b.ROWTIME, INTERVAL '2' SECOND, INTERVAL '10' SECOND), auction), 'score', 'place', 'desc', 'asc', 0, 1)) AS r
-- flink:
SELECT window_end, auction, n FROM (
  SELECT *, ROW_NUMBER() OVER (PARTITION BY window_start, window_end ORDER BY n DESC, auction) AS place FROM (
    SELECT window_start, window_end, auction, COUNT(*) AS n
    FROM HOP(TABLE bids, DESCRIPTOR(ts), INTERVAL '2' SECOND, INTERVAL '10' SECOND)
    GROUP BY window_start, window_end, auction))
WHERE place = 1

== q6 Mean of a seller's last ten sales
-- columns: seller BIGINT, mean DECIMAL(20,6)
-- pumphouse:
SELECT seller, AVG(CAST(won AS DECIMAL(14,0))) OVER (PARTITION BY seller ROWS 9 PRECEDING) FROM (
  SELECT seller, MAX(price) AS won FROM offers GROUP BY SESSION ON id, seller TIMEOUT AFTER INTERVAL '10' SECOND) AS w
-- flink:
SELECT seller,
  AVG(CAST(won AS DECIMAL(14,0))) OVER (PARTITION BY seller ORDER BY window_time ROWS BETWEEN 9 PRECEDING AND CURRENT ROW)
FROM (
  SELECT window_time, seller, MAX(price) AS won
  FROM SESSION(TABLE offers PARTITION BY (id, seller), DESCRIPTOR(ts), INTERVAL '10' SECOND)
  GROUP BY window_start, window_end, window_time, id, seller)

== q7 Highest bid
-- columns: auction BIGINT, bidder BIGINT, ts TIMESTAMP(3), extra VARCHAR, price BIGINT
-- pumphouse:
SELECT MAX_BY(auction, price), MAX_BY(bidder, price), MAX_BY(ts, price), MAX_BY(extra, price), MAX(price)
FROM bids AS b GROUP BY STEP(b.ROWTIME BY INTERVAL '10' SECOND)
-- flink:
SELECT auction, bidder, ts, extra, price FROM (
  SELECT auction, bidder, ts, extra, price,
    ROW_NUMBER() OVER (PARTITION BY window_start, window_end ORDER BY price DESC, ts DESC) AS place
  FROM TUMBLE(TABLE bids, DESCRIPTOR(ts), INTERVAL '10' SECOND))
WHERE place = 1

== q8 New people who sell
-- columns: since TIMESTAMP(3), name VARCHAR, id BIGINT
-- pumphouse:
SELECT p.since, p.name, p.id
FROM (SELECT STEP(p.ROWTIME BY INTERVAL '10' SECOND) AS since, id, name FROM people AS p
      GROUP BY STEP(p.ROWTIME BY INTERVAL '10' SECOND), id, name) AS p
JOIN (SELECT seller FROM auctions AS a GROUP BY STEP(a.ROWTIME BY INTERVAL '10' SECOND), seller) AS a ON a.seller = p.id
-- flink:
SELECT p.window_start, p.name, p.id
FROM (SELECT window_start, window_end, id, name FROM TUMBLE(TABLE people, DESCRIPTOR(ts), INTERVAL '10' SECOND)
      GROUP BY window_start, window_end, id, name) AS p
JOIN (SELECT window_start, window_end, seller FROM TUMBLE(TABLE auctions, DESCRIPTOR(ts), INTERVAL '10' SECOND)
      GROUP BY window_start, window_end, seller) AS a
ON a.seller = p.id AND a.window_start = p.window_start AND a.window_end = p.window_end

== q9 Winning bids
-- columns: id BIGINT, item VARCHAR, seller BIGINT, category BIGINT, bidder BIGINT, ts TIMESTAMP(3), price BIGINT
-- pumphouse:
SELECT id, ANY_VALUE(item), ANY_VALUE(seller), ANY_VALUE(category), MAX_BY(bidder, price), MAX_BY(ts, price), MAX(price)
FROM offers AS o GROUP BY FLOOR(o.ROWTIME TO DAY), id
-- flink:
SELECT id, item, seller, category, bidder, ts, price FROM (
  SELECT id, item, seller, category, bidder, ts, price,
    ROW_NUMBER() OVER (PARTITION BY window_start, window_end, id ORDER BY price DESC, ts DESC) AS place
  FROM TUMBLE(TABLE offers, DESCRIPTOR(ts), INTERVAL '1' DAY))
WHERE place = 1

== q10 Log bids with their day and minute
-- columns: auction BIGINT, bidder BIGINT, price BIGINT, ts TIMESTAMP(3), extra VARCHAR, on_day VARCHAR, at_minute VARCHAR
-- pumphouse:
SELECT auction, bidder, price, ts, extra, TIMESTAMP_TO_CHAR('yyyy-MM-dd', ts), TIMESTAMP_TO_CHAR('HH:mm', ts) FROM bids
-- flink:
SELECT auction, bidder, price, ts, extra, DATE_FORMAT(ts, 'yyyy-MM-dd'), DATE_FORMAT(ts, 'HH:mm') FROM bids

== q11 Bids in a session
-- columns: bidder BIGINT, first_ts TIMESTAMP(3), last_ts TIMESTAMP(3), bids BIGINT
-- pumphouse:
SELECT bidder, MIN(ts), MAX(ts), COUNT(*) FROM bids
-- A bid at the very moment of the timeout still belongs to Flink's session.
GROUP BY SESSION ON bidder TIMEOUT AFTER INTERVAL '10.001' SECOND
-- flink:
SELECT bidder, MIN(ts), MAX(ts), COUNT(*) FROM SESSION(TABLE bids PARTITION BY bidder, DESCRIPTOR(ts), INTERVAL '10' SECOND)
GROUP BY window_start, window_end, bidder

== q12 Bids in ten seconds
-- columns: bidder BIGINT, since TIMESTAMP(3), bids BIGINT
-- pumphouse:
SELECT bidder, STEP(b.ROWTIME BY INTERVAL '10' SECOND), COUNT(*) FROM bids AS b
GROUP BY STEP(b.ROWTIME BY INTERVAL '10' SECOND), bidder
-- flink:
SELECT bidder, window_start, COUNT(*) FROM TUMBLE(TABLE bids, DESCRIPTOR(ts), INTERVAL '10' SECOND)
GROUP BY window_start, window_end, bidder

== q13 Look up a table
-- columns: auction BIGINT, bidder BIGINT, price BIGINT, ts TIMESTAMP(3), label VARCHAR
-- pumphouse:
SELECT b.auction, b.bidder, b.price, b.ts, s.label FROM bids AS b JOIN shelves AS s ON s.shelf = MOD(b.auction, 10000)
-- flink:
SELECT b.auction, b.bidder, b.price, b.ts, s.label
FROM (SELECT *, MOD(auction, CAST(10000 AS BIGINT)) AS shelf FROM bids) AS b
JOIN shelves FOR SYSTEM_TIME AS OF b.ts AS s ON s.shelf = b.shelf

== q14 Calculate
-- columns: auction BIGINT, bidder BIGINT, euros DECIMAL(23,3), shift VARCHAR, ts TIMESTAMP(3), extra VARCHAR, cs INTEGER
-- both:
SELECT auction, bidder, price * 0.908,
  CASE WHEN HOUR(ts) BETWEEN 8 AND 18 THEN 'light' WHEN HOUR(ts) NOT BETWEEN 7 AND 19 THEN 'night' ELSE 'other' END,
  ts, extra, CHAR_LENGTH(extra) - CHAR_LENGTH(REPLACE(extra, 'c', ''))
FROM bids WHERE price * 0.908 > 1000000 AND price * 0.908 < 50000000

== q15 Daily report
-- columns: on_day TIMESTAMP(3), {bids} BIGINT, {bidders} BIGINT, {auctions} BIGINT
-- pumphouse:
SELECT FLOOR(b.ROWTIME TO DAY), {COUNT(*)}, {COUNT(DISTINCT bidder)}, {COUNT(DISTINCT auction)}
FROM bids AS b GROUP BY FLOOR(b.ROWTIME TO DAY)
-- flink:
SELECT window_start, {COUNT(*)}, {COUNT(DISTINCT bidder)}, {COUNT(DISTINCT auction)}
FROM TUMBLE(TABLE bids, DESCRIPTOR(ts), INTERVAL '1' DAY) GROUP BY window_start, window_end

== q16 Daily report by channel
-- columns: channel VARCHAR, last_minute VARCHAR, {bids} BIGINT, {bidders} BIGINT, {auctions} BIGINT
-- pumphouse:
SELECT channel, MAX(TIMESTAMP_TO_CHAR('HH:mm', ts)), {COUNT(*)}, {COUNT(DISTINCT bidder)}, {COUNT(DISTINCT auction)}
FROM bids AS b GROUP BY FLOOR(b.ROWTIME TO DAY), channel
-- flink:
SELECT channel, MAX(DATE_FORMAT(ts, 'HH:mm')), {COUNT(*)}, {COUNT(DISTINCT bidder)}, {COUNT(DISTINCT auction)}
FROM TUMBLE(TABLE bids, DESCRIPTOR(ts), INTERVAL '1' DAY) GROUP BY window_start, window_end, channel

== q17 Daily report by auction
-- columns: auction BIGINT, {bids} BIGINT, lowest BIGINT, highest BIGINT, mean DECIMAL(20,6), total BIGINT
-- pumphouse:
SELECT auction, {COUNT(*)}, MIN(price), MAX(price), AVG(CAST(price AS DECIMAL(14,0))), SUM(price)
FROM bids AS b GROUP BY FLOOR(b.ROWTIME TO DAY), auction
-- flink:
SELECT auction, {COUNT(*)}, MIN(price), MAX(price), AVG(CAST(price AS DECIMAL(14,0))), SUM(price)
FROM TUMBLE(TABLE bids, DESCRIPTOR(ts), INTERVAL '1' DAY) GROUP BY window_start, window_end, auction

== q18 A bidder's last bid in each auction
-- columns: auction BIGINT, bidder BIGINT, channel VARCHAR, url VARCHAR, ts TIMESTAMP(3), extra VARCHAR, price BIGINT
-- pumphouse:
SELECT auction, bidder, LAST_VALUE(channel), LAST_VALUE(url), MAX(ts), LAST_VALUE(extra), LAST_VALUE(price)
FROM bids AS b GROUP BY FLOOR(b.ROWTIME TO DAY), auction, bidder
-- flink:
SELECT auction, bidder, channel, url, ts, extra, price FROM (
  SELECT auction, bidder, channel, url, ts, extra, price,
    ROW_NUMBER() OVER (PARTITION BY window_start, window_end, auction, bidder ORDER BY ts DESC) AS place
  FROM TUMBLE(TABLE bids, DESCRIPTOR(ts), INTERVAL '1' DAY))
WHERE place = 1

== q19 Ten highest bids of each auction
-- columns: auction BIGINT, bidder BIGINT, price BIGINT, channel VARCHAR, url VARCHAR, ts TIMESTAMP(3), extra VARCHAR, place BIGINT
-- pumphouse:
SELECT * FROM (
  SELECT auction, bidder, price, channel, url, ts, extra, ROW_NUMBER() OVER (PARTITION BY s.ROWTIME, auction) AS place
  FROM (SELECT * FROM bids AS b ORDER BY FLOOR(b.ROWTIME TO DAY), auction, price DESC, ts) AS s) AS r
WHERE place <= 10
-- flink:
SELECT * FROM (
  SELECT auction, bidder, price, channel, url, ts, extra,
    ROW_NUMBER() OVER (PARTITION BY window_start, window_end, auction ORDER BY price DESC, ts) AS place
  FROM TUMBLE(TABLE bids, DESCRIPTOR(ts), INTERVAL '1' DAY))
WHERE place <= 10

== q20 Bids with their auction
-- columns: auction BIGINT, bidder BIGINT, price BIGINT, channel VARCHAR, url VARCHAR, extra VARCHAR, item VARCHAR, description VARCHAR, expires TIMESTAMP(3), seller BIGINT
-- pumphouse:
SELECT b.auction, b.bidder, b.price, b.channel, b.url, b.extra, a.item, a.description, a.expires, a.seller
FROM bids OVER (RANGE INTERVAL '365' DAY PRECEDING) AS b
JOIN (SELECT id, item, description, expires, seller FROM auctions WHERE category = 10)
  OVER (RANGE INTERVAL '365' DAY PRECEDING) AS a ON a.id = b.auction
-- flink:
SELECT b.auction, b.bidder, b.price, b.channel, b.url, b.extra, a.item, a.description, a.expires, a.seller
FROM bids AS b JOIN auctions AS a ON a.id = b.auction WHERE a.category = 10

== q21 Find the channel's id
-- columns: auction BIGINT, bidder BIGINT, price BIGINT, channel VARCHAR, channel_id VARCHAR
-- both:
SELECT * FROM (
  SELECT auction, bidder, price, channel,
    CASE LOWER(channel) WHEN 'search' THEN '0' WHEN 'social' THEN '1' WHEN 'store' THEN '2' WHEN 'mail' THEN '3'
    ELSE REGEXP_EXTRACT(url, '[?&]channel_id=([^&]*)', 1) END AS channel_id
  FROM bids) AS b
WHERE channel_id IS NOT NULL

== q22 Split the URL
-- columns: auction BIGINT, bidder BIGINT, price BIGINT, channel VARCHAR, dir1 VARCHAR, dir2 VARCHAR, dir3 VARCHAR
-- pumphouse:
SELECT auction, bidder, price, channel, SPLIT_PART(url, '/', 4), SPLIT_PART(url, '/', 5), SPLIT_PART(url, '/', 6) FROM bids
-- flink:
SELECT auction, bidder, price, channel, SPLIT_INDEX(url, '/', 3), SPLIT_INDEX(url, '/', 4), SPLIT_INDEX(url, '/', 5) FROM bids
