!stream visits ts TIMESTAMP, page VARCHAR, batch INT
!stream firsts seen TIMESTAMP, minute TIMESTAMP, page VARCHAR
!stream pages seen TIMESTAMP, page VARCHAR

# The earliest of equal rows passes. ROWTIME is not compared, even under an alias, and NULL equals NULL.
!pump INSERT INTO firsts SELECT STREAM DISTINCT ROWTIME AS window_time, FLOOR(ROWTIME TO MINUTE), page FROM visits
!in   2026-01-01 10:00:03 | a    | 0
      2026-01-01 10:00:01 | a    | 0
      2026-01-01 10:00:02 | NULL | 0
      2026-01-01 10:00:04 | NULL | 0
      2026-01-01 10:00:05 | b    | 0
!watermark 2026-01-01 10:00:05
!ordered
      2026-01-01 10:00:01 | 2026-01-01 10:00:00 | a
      2026-01-01 10:00:02 | 2026-01-01 10:00:00 | NULL
      2026-01-01 10:00:05 | 2026-01-01 10:00:00 | b
!edit INSERT INTO firsts SELECT STREAM DISTINCT ROWTIME, FLOOR(ROWTIME TO MINUTE), page FROM visits WHERE batch = 0
!in   2026-01-01 10:00:59 | a | 0
      2026-01-01 10:01:00 | a | 0
      2026-01-01 10:01:01 | a | 0
      2026-01-01 10:00:04 | c | 0
!bad  LATE
!watermark 2026-01-01 10:01:01
!out  2026-01-01 10:01:00 | 2026-01-01 10:01:00 | a
!restart
!in   2026-01-01 10:01:02 | a | 0
      2026-01-01 10:01:03 | b | 0
!watermark end
!out  2026-01-01 10:01:03 | 2026-01-01 10:01:00 | b

# With no other monotonic item, rows are distinct within one instant.
!pump INSERT INTO pages SELECT DISTINCT ROWTIME, page FROM visits
!in   2026-01-01 10:00:01 | a | 0
      2026-01-01 10:00:01 | a | 1
      2026-01-01 10:00:02 | a | 2
!watermark end
!out  2026-01-01 10:00:01 | a
      2026-01-01 10:00:02 | a

# An exact count of distinct values: the monotonic item stays so through a subquery.
!stream counts minute TIMESTAMP, n BIGINT
!pump INSERT INTO counts
      SELECT STREAM m, COUNT(*) FROM (SELECT STREAM DISTINCT FLOOR(v.ROWTIME TO MINUTE) AS m, page FROM visits v) GROUP BY m
!in   2026-01-01 10:00:01 | a | 0
      2026-01-01 10:00:02 | a | 0
      2026-01-01 10:00:03 | b | 0
      2026-01-01 10:01:03 | b | 0
!watermark end
!out  2026-01-01 10:00:00 | 2
      2026-01-01 10:01:00 | 1

# MONOTONIC vouches for a column.
!stream batches batch INT, page VARCHAR
!pump INSERT INTO batches SELECT STREAM DISTINCT 2 * MONOTONIC(batch) + 1, page FROM visits
!in   2026-01-01 10:00:01 | a | 1
      2026-01-01 11:00:02 | a | 1
      2026-01-01 11:00:03 | a | 2
!watermark end
!out  3 | a
      5 | a

!stream one n BIGINT
!refuse
INSERT INTO one SELECT STREAM DISTINCT batch FROM visits => 1:17 DISTINCT would remember every row for ever…
INSERT INTO one SELECT STREAM DISTINCT MONOTONIC(1) FROM visits => … DISTINCT would remember…
INSERT INTO one SELECT STREAM DISTINCT UNIX_TIMESTAMP(ts) * 0 FROM visits => … DISTINCT would remember…
INSERT INTO one SELECT STREAM DISTINCT UNIX_TIMESTAMP(ts) + batch FROM visits => … DISTINCT would remember…
INSERT INTO one SELECT STREAM DISTINCT MOD(UNIX_TIMESTAMP(ts), 5) FROM visits => … DISTINCT would remember…
INSERT INTO one SELECT STREAM DISTINCT 5 / UNIX_TIMESTAMP(ts) FROM visits => … DISTINCT would remember…
INSERT INTO one SELECT STREAM DISTINCT UNIX_TIMESTAMP(ts) - UNIX_TIMESTAMP(FLOOR(ts TO DAY)) FROM visits => … DISTINCT would remember…
INSERT INTO one SELECT STREAM DISTINCT 7 - UNIX_TIMESTAMP(ts) / 1000 FROM visits => accepted…
INSERT INTO one SELECT STREAM DISTINCT ROWTIME, ARRAY[1] FROM visits => 1:49 DISTINCT cannot compare ARRAY…
