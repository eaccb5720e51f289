!stream s ts TIMESTAMP, name VARCHAR, v BIGINT, price DECIMAL(6,2)
!stream spreads a DOUBLE, b DOUBLE, c DOUBLE, d DOUBLE, e DOUBLE

# The squared distances from the mean are 9, 1, 1 and 9, on top of an offset that ruins a sum of squares.
!pump INSERT INTO spreads SELECT STREAM VAR_POP(v), VAR_SAMP(v) * 3, STDDEV_POP(v * 0), STDDEV_SAMP(price), VAR_POP(DISTINCT price)
      FROM s GROUP BY FLOOR(ts TO MINUTE)
!sequence
      2026-01-01 10:00:00 | a | 1000000000000 | 1
      2026-01-01 10:00:01 | a | 1000000000002 | 1
      2026-01-01 10:00:02 | a | 1000000000004 | 1
      2026-01-01 10:00:03 | a | 1000000000006 | 5
      2026-01-01 10:00:04 | a | NULL          | NULL
      2026-01-01 10:01:00 | a | 7             | 7
!watermark end
!out  5.0 | 20.0 | 0.0 | 2.0 | 4.0
      0.0 | NULL | 0.0 | NULL | 0.0

!stream counts n BIGINT, total DECIMAL(38,2), mean DOUBLE, about BIGINT, big BIGINT, high BIGINT
!pump INSERT INTO counts
      SELECT STREAM COUNT(DISTINCT name), SUM(DISTINCT price), AVG(DISTINCT v), APPROX_COUNT_DISTINCT(name), COUNT_IF(v > 1),
          MAX(DISTINCT v) FILTER (WHERE name = 'a')
      FROM s GROUP BY FLOOR(ts TO MINUTE)
!in   2026-01-01 10:00:00 | a    | 1    | 1.25
      2026-01-01 10:00:01 | a    | 1    | 1.25
      2026-01-01 10:00:02 | b    | 4    | 2.50
      2026-01-01 10:01:00 | NULL | NULL | NULL
!watermark end
!out  2 | 3.75 | 2.5 | 2 | 1 | 1
      0 | NULL | NULL | 0 | 0 | NULL

# These follow ROWTIME, and arrival among rows of one instant.
!stream picks a VARCHAR, b VARCHAR, c VARCHAR, d VARCHAR, e VARCHAR, f VARCHAR, g VARCHAR
!pump INSERT INTO picks
      SELECT STREAM FIRST_VALUE(name), FIRST_VALUE(name) IGNORE NULLS, LAST_VALUE(name), MIN_BY(name, v), MAX_BY(name, price),
          LISTAGG(name), LISTAGG(DISTINCT v, ', ')
      FROM s GROUP BY FLOOR(ts TO MINUTE)
!in   2026-01-01 10:00:30 | y    | 2 | 1
      2026-01-01 10:00:30 | z    | 1 | NULL
      2026-01-01 10:00:10 | NULL | 3 | 2
      2026-01-01 10:00:20 | x    | 3 | 9
!watermark end
!out  NULL | x | z | z | x | x,y,z | 3, 2, 1

!stream lists n INT, second BIGINT, nested VARCHAR, each_one BOOLEAN, some_one BOOLEAN
!pump INSERT INTO lists
      SELECT STREAM CARDINALITY(ARRAY_AGG(v)), ARRAY_AGG(v)[2], LAST_VALUE(ARRAY[name, 'other'])[1], BOOL_AND(v > 1), BOOL_OR(v > 1)
      FROM s GROUP BY FLOOR(ts TO MINUTE)
!in   2026-01-01 10:00:02 | c | NULL | 0
      2026-01-01 10:00:01 | b | 2    | 0
      2026-01-01 10:00:00 | a | 1    | 0
!watermark end
!out  3 | 2 | c | FALSE | TRUE

!pump INSERT INTO lists (n) SELECT STREAM CARDINALITY(LAST_VALUE(ARRAY[])) FROM s GROUP BY FLOOR(ts TO MINUTE)
!in   2026-01-01 10:00:00 | a | 1 | 0
!watermark end
!out  0 | NULL | NULL | NULL | NULL

!secret glue hunter22
!stream t x VARCHAR
!refuse
INSERT INTO t SELECT STREAM LISTAGG(name, $(glue)) FROM s GROUP BY FLOOR(ts TO DAY) => … $(glue) is a secret…
INSERT INTO t SELECT STREAM LISTAGG(name, name) FROM s GROUP BY FLOOR(ts TO DAY) => … the separator must be text in quotes
INSERT INTO t SELECT STREAM STDDEV_POP(name) FROM s GROUP BY FLOOR(ts TO DAY) => … STDDEV_POP needs a number, not VARCHAR
INSERT INTO t SELECT STREAM MIN_BY(name) FROM s GROUP BY FLOOR(ts TO DAY) => … MIN_BY takes 2 arguments
INSERT INTO t SELECT STREAM FIRST_VALUE(DISTINCT name) FROM s GROUP BY FLOOR(ts TO DAY) => … FIRST_VALUE does not take DISTINCT
