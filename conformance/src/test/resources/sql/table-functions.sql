!stream trades ts TIMESTAMP, sym VARCHAR, qty INT
!stream tops closed TIMESTAMP, sym VARCHAR, n BIGINT

# The most frequent first, ties by value; NULL is no item; a result has its window's end.
!pump INSERT INTO tops SELECT STREAM ROWTIME, item, item_count
      FROM TABLE(TOP_K_ITEMS_TUMBLING(CURSOR(SELECT STREAM * FROM trades), 'SYM', 2, 90))
!in   2026-01-01 00:00:01 | c | 1
      2026-01-01 00:00:02 | b | 1
      2026-01-01 00:00:03 | c | 1
      2026-01-01 00:00:04 | NULL | 1
      2026-01-01 00:00:05 | NULL | 1
      2026-01-01 00:00:06 | NULL | 1
      2026-01-01 00:01:29 | a | 1
      2026-01-01 00:01:30 | b | 1
!watermark 2026-01-01 00:01:31
!ordered 2026-01-01 00:01:30 | c | 2
      2026-01-01 00:01:30 | a | 1
!in   2026-01-01 00:01:00 | a | 1
!bad  LATE
!edit INSERT INTO tops SELECT STREAM ROWTIME, item, item_count
      FROM TABLE(TOP_K_ITEMS_TUMBLING(CURSOR(SELECT STREAM * FROM trades WHERE qty > 0), 'sym', 5, 90))
!reshapes INSERT INTO tops SELECT STREAM ROWTIME, item, item_count
      FROM TABLE(TOP_K_ITEMS_TUMBLING(CURSOR(SELECT STREAM * FROM trades), 'sym', 5, 60))
!watermark end
!out  2026-01-01 00:03:00 | b | 1

!stream numbers closed TIMESTAMP, n BIGINT
!set  seconds 10
!pump INSERT INTO numbers SELECT ROWTIME, number_of_distinct_items
      FROM STREAM(count_distinct_items_tumbling(CURSOR(SELECT STREAM MOD(qty, 10) AS digit FROM trades), 'digit', $(seconds AS INT)))
!in   2026-01-01 00:00:01 | a | 1
      2026-01-01 00:00:02 | a | 11
      2026-01-01 00:00:03 | a | NULL
      2026-01-01 00:00:09 | a | 2
      2026-01-01 00:00:10 | a | NULL
      2026-01-01 00:00:35 | a | 2
!watermark 2026-01-01 00:00:21
!ordered 2026-01-01 00:00:10 | 2
      2026-01-01 00:00:20 | 0
!watermark end
!out  2026-01-01 00:00:40 | 1

# Ties share a rank and leave a gap; NULL comes last; each ROWTIME starts again.
!stream ranked sym VARCHAR, qty INT, place INT
!pump INSERT INTO ranked SELECT STREAM sym, qty, "groupRank"
      FROM TABLE(GROUP_RANK(CURSOR(SELECT STREAM * FROM trades), 'qty', 'groupRank', 'DESC', 'asc', 10, 0))
!in   2026-01-01 00:00:01 | a | 5
      2026-01-01 00:00:01 | b | NULL
      2026-01-01 00:00:01 | c | 9
      2026-01-01 00:00:01 | d | 5
      2026-01-01 00:00:01 | e | 1
      2026-01-01 00:00:02 | f | NULL
      2026-01-01 00:00:03 | g | 2
!watermark 2026-01-01 00:00:03
!ordered c | 9 | 1
      a | 5 | 2
      d | 5 | 2
      e | 1 | 4
      b | NULL | 5
      f | NULL | 1
!in   2026-01-01 00:00:03 | h | 3
!watermark end
!ordered h | 3 | 1
      g | 2 | 2

# The best two totals of each minute, the better last.
!pump INSERT INTO ranked SELECT STREAM * FROM TABLE(GROUP_RANK(
        CURSOR(SELECT STREAM sym, SUM(qty) AS total FROM trades GROUP BY FLOOR(ts TO MINUTE), sym),
        'total', 'place', 'asc', 'desc', 0, 2))
!in   2026-01-01 00:00:01 | a | 5
      2026-01-01 00:00:02 | b | 4
      2026-01-01 00:00:03 | c | 3
      2026-01-01 00:00:04 | c | 3
!watermark 2026-01-01 00:01:01
!ordered a | 5 | 2
      b | 4 | 1

# A row is scored before it is learnt. Against n equal points a tree is one leaf, at depth 0, of mass n. Another point
# scores 1 / (0 + 1) * log2(n + 1), which is 4 for n = 15. Text and DECIMAL are no coordinates.
!stream readings ts TIMESTAMP, x INT, y DOUBLE, cost DECIMAL(3,1)
!stream scored x INT, score DECIMAL(6,3), why VARCHAR
!pump INSERT INTO scored SELECT STREAM x, anomaly_score, anomaly_explanation
      FROM TABLE(RANDOM_CUT_FOREST_WITH_EXPLANATION(CURSOR(SELECT STREAM * FROM readings), 5, 15, 1000, 1, TRUE))
      WHERE anomaly_score IS DISTINCT FROM 0
!in   2026-01-01 00:00:01 | 10 | 10 | 0.1
      2026-01-01 00:00:02 | 10 | 10 | 0.2
      2026-01-01 00:00:03 | 10 | 10 | 0.3
      2026-01-01 00:00:04 | 10 | 10 | 0.4
      2026-01-01 00:00:05 | 10 | 10 | 0.5
      2026-01-01 00:00:06 | 10 | 10 | 0.6
      2026-01-01 00:00:07 | 10 | 10 | 0.7
      2026-01-01 00:00:08 | 10 | 10 | 0.8
      2026-01-01 00:00:09 | 10 | 10 | 0.9
      2026-01-01 00:00:10 | 10 | 10 | NULL
      2026-01-01 00:00:11 | 10 | 10 | 1.1
      2026-01-01 00:00:12 | 10 | 10 | 1.2
      2026-01-01 00:00:13 | 10 | 10 | 1.3
      2026-01-01 00:00:14 | 10 | 10 | 1.4
      2026-01-01 00:00:15 | 11 | NULL | 1.5
      2026-01-01 00:00:16 | 12 | 1e31 | 1.5
      2026-01-01 00:00:17 | 10 | 10 | 1.5
      2026-01-01 00:00:18 | 13 | 9 | 1.6
!watermark 2026-01-01 00:01:00
# It is 3 too high in x and 1 too low in y, so they share the score 3 to 1.
!ordered 11 | NULL | NULL
      12 | NULL | NULL
      13 | 4.000 | {"x":{"DIRECTION":"HIGH","STRENGTH":"3.0000","ATTRIBUTION_SCORE":"3.0000"},"y":{"DIRECTION":"LOW","STRENGTH":"1.0000","ATTRIBUTION_SCORE":"1.0000"}}
!shape model-1: RANDOM_CUT_FOREST(5, 15, 1000, 1) of x, y
      in-order-1: cost DECIMAL(3,1), ts TIMESTAMP, x INTEGER, y DOUBLE
!edit INSERT INTO scored SELECT STREAM x, anomaly_score, 'none'
      FROM TABLE(RANDOM_CUT_FOREST(CURSOR(SELECT STREAM * FROM readings), 5, 15, 1000))
!reshapes INSERT INTO scored SELECT STREAM x, anomaly_score, 'none'
      FROM TABLE(RANDOM_CUT_FOREST(CURSOR(SELECT STREAM * FROM readings)))

# Of the newest 5 points, those with 2 within 1, counting themselves. A side of a box counts as at least 1.
!stream spots x INT, found VARCHAR
!pump INSERT INTO spots SELECT STREAM x, hotspots_result
      FROM TABLE(HOTSPOTS(CURSOR(SELECT STREAM x, y FROM readings), 5, 1, 2))
!in   2026-01-01 00:00:01 | 0 | 0 | 0
      2026-01-01 00:00:02 | 2 | 0 | 0
      2026-01-01 00:00:03 | 1 | 0 | 0
      2026-01-01 00:00:04 | 9 | 9 | 0
      2026-01-01 00:00:05 | 9 | 8.5 | 0
      2026-01-01 00:00:06 | 3 | 0.5 | 0
!watermark 2026-01-01 00:01:00
!ordered 0 | {"hotspots":[]}
      2 | {"hotspots":[]}
      1 | {"hotspots":[{"density":1.5,"minValues":[0.0,0.0],"maxValues":[2.0,0.0]}]}
      9 | {"hotspots":[{"density":1.5,"minValues":[0.0,0.0],"maxValues":[2.0,0.0]}]}
      9 | {"hotspots":[{"density":2.0,"minValues":[9.0,8.5],"maxValues":[9.0,9.0]},{"density":1.5,"minValues":[0.0,0.0],"maxValues":[2.0,0.0]}]}
      3 | {"hotspots":[{"density":2.0,"minValues":[1.0,0.0],"maxValues":[2.0,0.0]},{"density":2.0,"minValues":[9.0,8.5],"maxValues":[9.0,9.0]}]}

!table names sym VARCHAR
!secret hidden 17
!refuse
INSERT INTO tops SELECT * FROM TABLE(TOP_K_ITEMS_TUMBLING(CURSOR(SELECT * FROM trades), 'sym')) => 1:38 write TOP_K_ITEMS_TUMBLING(CURSOR(SELECT STREAM ...), column, k, seconds)
INSERT INTO tops SELECT * FROM TABLE(TOP_K_ITEMS_TUMBLING(CURSOR(SELECT * FROM trades), 'syn', 1, 1)) => 1:89 no column syn in the cursor; did you mean sym?
INSERT INTO tops SELECT * FROM TABLE(TOP_K_ITEMS_TUMBLING(CURSOR(SELECT * FROM trades), sym, 1, 1)) => … column must be a column's name in single quotes
INSERT INTO tops SELECT * FROM TABLE(TOP_K_ITEMS_TUMBLING(CURSOR(SELECT * FROM trades), 'sym', 1.5, 1)) => … k must be a whole number from 1 to 100000
INSERT INTO tops SELECT * FROM TABLE(TOP_K_ITEMS_TUMBLING(CURSOR(SELECT * FROM trades), 'sym', 1, qty)) => … seconds must be a whole number from 1 to 86400
INSERT INTO tops SELECT * FROM TABLE(TOP_K_ITEMS_TUMBLING(CURSOR(SELECT * FROM trades), 'sym', $(hidden AS INT), 1)) => … k must be a whole number from 1 to 100000, and no secret; set $(hidden) in spec.options
INSERT INTO tops SELECT * FROM TABLE(TOP_K_ITEMS_TUMBLING(CURSOR(SELECT * FROM names), 'sym', 1, 1)) => … reads a stream, and this is a table
INSERT INTO tops SELECT * FROM TABLE(GROUP_RANK(CURSOR(SELECT * FROM trades), 'qty', 'r', 'up', 'asc', 0, 0)) => … sortOrder must be 'asc' or 'desc'
INSERT INTO tops SELECT * FROM TABLE(RANDOM_CUT_FOREST(CURSOR(SELECT cost FROM readings))) => … and has 0; a DECIMAL counts once you CAST it AS DOUBLE
INSERT INTO tops SELECT * FROM TABLE(RANDOM_CUT_FOREST(CURSOR(SELECT * FROM readings), 1000, 1000, 1, 13)) => … the forest is too large…
INSERT INTO tops SELECT * FROM TABLE(HOTSPOTS(CURSOR(SELECT * FROM readings), 100, 0, 2)) => … scanRadius must be a number above 0
INSERT INTO tops SELECT * FROM TABLE(HOTSPOTS(CURSOR(SELECT * FROM readings), 100, 1e-1, 101)) => … minPoints must be a whole number from 2 to 100
INSERT INTO tops SELECT * FROM TABLE(HOTSPOT(CURSOR(SELECT * FROM readings))) => … no table function HOTSPOT; did you mean HOTSPOTS?
INSERT INTO tops SELECT * FROM STREAM(TableLookup(CURSOR(SELECT * FROM trades), 'db')) => … write a LEFT JOIN to a stream with mode: Table…
INSERT INTO tops SELECT * FROM STREAM(udx.parser(CURSOR(SELECT * FROM trades), 'sym')) => … set PARSER on the stream…
INSERT INTO tops SELECT * FROM STREAM(throttle(CURSOR(SELECT * FROM trades), 5)) => … read the cursor's query directly…
INSERT INTO tops SELECT * FROM STREAM(sys_boot.mgmt.getServerInfoForever(10)) => … a pump's status has its rows…
