!stream s ts TIMESTAMP, k VARCHAR, v INT
!stream t v INT, a BIGINT, b BIGINT, c BIGINT

# A RANGE includes both ends, ROWS n holds n + 1 rows, and rows of one instant count as they come.
!pump INSERT INTO t SELECT STREAM v, SUM(v) OVER hour, SUM(v) OVER (PARTITION BY k ROWS 1 PRECEDING), COUNT(*) OVER (RANGE UNBOUNDED PRECEDING)
      FROM s WINDOW hour AS (PARTITION BY k RANGE INTERVAL '1' HOUR PRECEDING)
!in   2026-01-01 10:00:00     | a | 1
      2026-01-01 10:00:00     | a | 2
      2026-01-01 10:00:00     | a | 4
      2026-01-01 10:30:00     | b | NULL
      2026-01-01 11:00:00     | a | 8
      2026-01-01 11:00:00.001 | a | 16
!watermark 2026-01-01 10:30:00
!ordered
      1 | 1 | 1 | 1
      2 | 3 | 3 | 2
      4 | 7 | 6 | 3
      NULL | NULL | NULL | 4
!in   2026-01-01 10:29:59 | a | 100
!bad  LATE
!watermark end
!ordered
      8 | 15 | 12 | 5
      16 | 24 | 24 | 6

# Frames outlast the end of the input and an edit.
!edit INSERT INTO t SELECT STREAM -v, COUNT(*) OVER (RANGE UNBOUNDED PRECEDING), SUM(v) OVER (PARTITION BY k ROWS 1 PRECEDING),
          SUM(v) OVER (PARTITION BY k RANGE INTERVAL '60' MINUTE PRECEDING)
      FROM s WHERE v > 0
!in   2026-01-01 11:30:00 | a | 32
!watermark end
!out  -32 | 7 | 48 | 56

# An open old end, an offset frame, and a frame that moves by whole minutes.
!pump INSERT INTO t SELECT STREAM v,
          SUM(v) OVER (RANGE INTERVAL '0:59.999' MINUTE TO SECOND(3) PRECEDING),
          SUM(v) OVER (RANGE BETWEEN INTERVAL '60' SECOND PRECEDING AND INTERVAL '30' SECOND PRECEDING),
          SUM(v) OVER (ORDER BY FLOOR(s.ROWTIME TO MINUTE) RANGE INTERVAL '1' MINUTE PRECEDING)
      FROM s
!in   2026-01-01 10:00:10 | a | 1
      2026-01-01 10:00:40 | a | 2
      2026-01-01 10:01:10 | a | 4
      2026-01-01 10:01:59 | a | 8
      2026-01-01 10:02:00 | a | 16
!watermark end
!ordered
      1 | 1 | NULL | 1
      2 | 3 | 1 | 3
      4 | 6 | 3 | 7
      8 | 12 | 4 | 15
      16 | 28 | 4 | 28

# A STEP makes a frame jump too. An empty frame counts 0, and CURRENT ROW holds the rows of one instant so far.
!pump INSERT INTO t SELECT STREAM v,
          SUM(v) OVER (ORDER BY STEP(s.ROWTIME BY INTERVAL '20' SECOND) RANGE INTERVAL '20' SECOND PRECEDING),
          COUNT(v) OVER (RANGE BETWEEN INTERVAL '1' MINUTE PRECEDING AND INTERVAL '30' SECOND PRECEDING),
          COUNT(*) OVER (RANGE CURRENT ROW)
      FROM s
!in   2026-01-01 10:00:01 | a | 1
      2026-01-01 10:00:39 | a | 2
      2026-01-01 10:00:39 | a | 4
      2026-01-01 10:00:40 | a | 8
!watermark end
!ordered
      1 | 1 | 0 | 1
      2 | 3 | 1 | 1
      4 | 7 | 1 | 2
      8 | 14 | 1 | 1

# A value that leaves the frame is forgotten by DISTINCT, MIN and MAX only if no other row has it.
!stream kinds n BIGINT, mean DOUBLE, low VARCHAR, high VARCHAR
!pump INSERT INTO kinds SELECT STREAM COUNT(DISTINCT k) OVER w, AVG(DISTINCT v) OVER w, MIN(k) OVER w, MAX(k) OVER w
      FROM s WINDOW w AS (ROWS 2 PRECEDING)
!in   2026-01-01 10:00:01 | b | 1
      2026-01-01 10:00:02 | b | 1
      2026-01-01 10:00:03 | a | 4
      2026-01-01 10:00:04 | a | 4
      2026-01-01 10:00:05 | a | NULL
!watermark end
!ordered
      1 | 1.0 | b | b
      1 | 1.0 | b | b
      2 | 2.5 | a | b
      2 | 2.5 | a | b
      1 | 4.0 | a | a

# LAG stops at its frame, and its default does not stand in for a NULL that is there.
!pump INSERT INTO t SELECT STREAM v, LAG(v, 1, -1) OVER w, LAG(v, 1, -1) IGNORE NULLS OVER w, LAG(v, 2) OVER (ORDER BY ts)
      FROM s WINDOW w AS (RANGE INTERVAL '10' SECOND PRECEDING)
!in   2026-01-01 10:00:00 | a | 1
      2026-01-01 10:00:01 | a | NULL
      2026-01-01 10:00:02 | a | 3
      2026-01-01 10:00:30 | a | 4
!watermark end
!ordered
      1 | -1 | -1 | NULL
      NULL | 1 | 1 | NULL
      3 | NULL | 1 | 1
      4 | -1 | -1 | NULL

!pump INSERT INTO t SELECT STREAM ROW_NUMBER() OVER (), NTH_VALUE(v, 2) OVER w, NTH_VALUE(v, 3) FROM LAST OVER w,
          NTH_VALUE(v, 2) FROM FIRST OVER (ROWS UNBOUNDED PRECEDING)
      FROM s WINDOW w AS (ROWS 2 PRECEDING)
!in   2026-01-01 10:00:00 | a | 10
      2026-01-01 10:00:01 | a | 20
      2026-01-01 10:00:02 | a | 30
      2026-01-01 10:00:03 | a | 40
!watermark end
!ordered
      1 | NULL | NULL | NULL
      2 | 20 | NULL | 20
      3 | 20 | 10 | 20
      4 | 30 | 20 | 20

# A window may need no column at all.
!pump INSERT INTO t SELECT STREAM 0, COUNT(*) OVER (ROWS 1 PRECEDING), 0, 0 FROM s
!in   2026-01-01 10:00:00 | a | 1
      2026-01-01 10:00:01 | a | 1
      2026-01-01 10:00:02 | a | 1
!watermark end
!ordered
      0 | 1 | 0 | 0
      0 | 2 | 0 | 0
      0 | 2 | 0 | 0

!pump INSERT INTO t SELECT STREAM v, LAST_VALUE(v IGNORE NULLS) OVER w, FIRST_VALUE(v) IGNORE NULLS OVER w,
          SUM(v) FILTER (WHERE v > 1) OVER w
      FROM s WINDOW w AS (ROWS 1 PRECEDING)
!in   2026-01-01 10:00:00 | a | 1
      2026-01-01 10:00:01 | a | NULL
      2026-01-01 10:00:02 | a | 3
!watermark end
!ordered
      1 | 1 | 1 | NULL
      NULL | 1 | 1 | NULL
      3 | 3 | 3 | 3

# A sum that overflows is bad for as long as the frame holds its cause.
!stream large ts TIMESTAMP, v BIGINT
!stream totals total BIGINT
!pump INSERT INTO totals SELECT STREAM SUM(v) OVER (ROWS 1 PRECEDING) FROM large
!in   2026-01-01 10:00:00 | 9223372036854775807
      2026-01-01 10:00:01 | 1
      2026-01-01 10:00:02 | 2
!watermark end
!bad  EXPRESSION SUM(v) OVER
!out  9223372036854775807
      3

# A subquery sees the named windows, and is the way to filter on a result. Rows keep their ROWTIME.
!stream rises stamp TIME
!pump INSERT INTO rises SELECT STREAM CAST(ROWTIME AS TIME) FROM (SELECT STREAM v, MAX(v) OVER earlier AS best FROM s) WHERE v > best
      WINDOW earlier AS (ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)
!in   2026-01-01 10:00:00 | a | 5
      2026-01-01 10:00:01 | a | 3
      2026-01-01 10:00:02 | a | 6
!watermark end
!out  10:00:02

# Nothing of a huge value or a NaN is left once it has gone.
!stream readings ts TIMESTAMP, x DOUBLE
!stream sums total DOUBLE, spread DOUBLE, once DOUBLE
!pump INSERT INTO sums SELECT STREAM total, spread, once FROM (
          SELECT STREAM x, SUM(x) OVER w AS total, VAR_POP(x) OVER w AS spread, SUM(DISTINCT x) OVER w AS once FROM readings)
      WHERE x = 3 WINDOW w AS (ROWS 1 PRECEDING)
!in   2026-01-01 10:00:00 | 1e300
      2026-01-01 10:00:01 | 1
      2026-01-01 10:00:02 | 3
      2026-01-01 10:00:03 | NaN
      2026-01-01 10:00:04 | 3
      2026-01-01 10:00:05 | 3
!watermark end
!ordered
      4.0 | 1.0 | 4.0
      NaN | NaN | NaN
      6.0 | 0.0 | 3.0

# The weights are 1; then 1/2 and 1; then 1/2 and 1 again, as the first row has left.
!stream means mean DOUBLE
!pump INSERT INTO means SELECT STREAM EXP_AVG(x, INTERVAL '10' SECOND) OVER (RANGE INTERVAL '15' SECOND PRECEDING) FROM readings
!in   2026-01-01 10:00:00 | 6
      2026-01-01 10:00:10 | 3
      2026-01-01 10:00:20 | 12
!watermark end
!ordered
      6.0
      4.0
      9.0

!refuse
INSERT INTO means SELECT STREAM SUM(v) OVER (ROWS BETWEEN 1 PRECEDING AND UNBOUNDED FOLLOWING) FROM s => … a frame cannot hold rows that have not come yet…
INSERT INTO means SELECT STREAM SUM(v) OVER (ROWS BETWEEN 1 PRECEDING AND 2 PRECEDING) FROM s => … the frame starts after it ends…
INSERT INTO means SELECT STREAM SUM(v) OVER (RANGE INTERVAL '-1' HOUR PRECEDING) FROM s => … a RANGE must be from 0 to…
INSERT INTO means SELECT STREAM SUM(v) OVER (RANGE 5 PRECEDING) FROM s => … a RANGE must be a constant interval…
INSERT INTO means SELECT STREAM SUM(v) OVER (ORDER BY v ROWS 1 PRECEDING) FROM s => … a window is ordered by ROWTIME alone…
INSERT INTO means SELECT STREAM SUM(v) OVER w FROM s => … no window w…
INSERT INTO means SELECT STREAM v FROM s WHERE SUM(v) OVER (ROWS 1 PRECEDING) > 1 => … OVER is allowed only in the select list…
INSERT INTO means SELECT STREAM COUNT(DISTINCT v) OVER () FROM s => … COUNT with DISTINCT would keep values for ever…
INSERT INTO means SELECT STREAM LEAD(v) OVER () FROM s => … LEAD would need rows that have not come yet…
INSERT INTO means SELECT STREAM LAG(v) FROM s GROUP BY FLOOR(ts TO DAY) => … LAG needs OVER…
INSERT INTO means SELECT STREAM COUNT(*) OVER () FROM s GROUP BY FLOOR(ts TO DAY) => … OVER cannot share a SELECT with GROUP BY…
INSERT INTO means SELECT STREAM SUM(v) OVER (ROWS -1 PRECEDING) FROM s => … the number of ROWS must be a whole number from 0…
