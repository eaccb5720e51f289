# The keys that make a tumbling window, and the times of its results.
!stream s ts TIMESTAMP, event TIMESTAMP, v INT
!stream t closes TIMESTAMP, label TIMESTAMP, n BIGINT

# The ROWTIME is the window's end, and the key its start.
!pump INSERT INTO t SELECT STREAM ROWTIME, FLOOR(s.ROWTIME TO MINUTE), COUNT(*) FROM s GROUP BY FLOOR(s.ROWTIME TO MINUTE)
!in   2026-01-01 22:49:10 | NULL | 1
      2026-01-01 22:49:15 | NULL | 1
      2026-01-01 22:52:00 | NULL | 1
!watermark 2026-01-01 22:52:59
!out  2026-01-01 22:50:00 | 2026-01-01 22:49:00 | 2

# So a second window puts it in the following minute.
!pump INSERT INTO t SELECT STREAM ROWTIME, FLOOR(m.ROWTIME TO MINUTE), SUM(n)
      FROM (SELECT STREAM COUNT(*) AS n FROM s GROUP BY FLOOR(s.ROWTIME TO MINUTE)) AS m GROUP BY FLOOR(m.ROWTIME TO MINUTE)
!in   2026-01-01 22:49:10 | NULL | 1
      2026-01-01 22:49:15 | NULL | 1
!watermark end
!out  2026-01-01 22:51:00 | 2026-01-01 22:50:00 | 2

# Only ROWTIME closes a window, wherever it stands in the list, so an event that comes late gives a further row.
!pump INSERT INTO t SELECT STREAM ROWTIME, STEP(event BY INTERVAL '60' SECOND), COUNT(*)
      FROM s GROUP BY STEP(event BY INTERVAL '60' SECOND), STEP(s.ROWTIME BY INTERVAL '60' SECOND)
!in   2026-01-01 11:00:20 | 2026-01-01 11:00:10 | 1
      2026-01-01 11:00:30 | 2026-01-01 11:00:20 | 1
      2026-01-01 11:01:05 | 2026-01-01 11:00:55 | 1
      2026-01-01 11:01:15 | 2026-01-01 11:01:05 | 1
!watermark 2026-01-01 11:01:15
!out  2026-01-01 11:01:00 | 2026-01-01 11:00:00 | 2
!watermark end
!out  2026-01-01 11:02:00 | 2026-01-01 11:00:00 | 1
      2026-01-01 11:02:00 | 2026-01-01 11:01:00 | 1

# STEP counts from 1970, not from midnight: a day is 205 times 7 minutes, and 5 more.
!pump INSERT INTO t SELECT STREAM ROWTIME, STEP(ts BY INTERVAL '7' MINUTE), COUNT(*) FROM s GROUP BY STEP(ts BY INTERVAL '7' MINUTE)
!in   1970-01-02 00:01:59.999999 | NULL | 1
      1970-01-02 00:02:00        | NULL | 1
!watermark end
!out  1970-01-02 00:02:00 | 1970-01-01 23:55:00 | 1
      1970-01-02 00:09:00 | 1970-01-02 00:02:00 | 1

# A window of CEIL includes its end, so it stays open for rows of that time.
!pump INSERT INTO t SELECT STREAM ROWTIME, CEIL(s.ROWTIME TO MINUTE), COUNT(*) FROM s GROUP BY CEIL(s.ROWTIME TO MINUTE)
!in   2026-01-01 10:00:30 | NULL | 1
!watermark 2026-01-01 10:01:00
!in   2026-01-01 10:01:00        | NULL | 1
      2026-01-01 10:01:00.000001 | NULL | 1
!watermark end
!out  2026-01-01 10:01:00 | 2026-01-01 10:01:00 | 2
      2026-01-01 10:02:00 | 2026-01-01 10:02:00 | 1

# Kinesis's template for 10 seconds. A quotient of integers drops its fraction, and AVG does not.
!stream means closes TIME, quotient BIGINT, mean DOUBLE, complement DECIMAL(5,2)
!pump INSERT INTO means SELECT STREAM CAST(ROWTIME AS TIME), SUM(v) / COUNT(v), AVG(v), AVG(1.0 - v) FROM s
      GROUP BY FLOOR((s.ROWTIME - TIMESTAMP '1970-01-01 00:00:00') SECOND / 10 TO SECOND)
!in   2026-01-01 10:00:00        | NULL | 29
      2026-01-01 10:00:03        | NULL | 32
      2026-01-01 10:00:09        | NULL | 50
      2026-01-01 10:00:09.999999 | NULL | 43
      2026-01-01 10:00:10        | NULL | 1
!watermark end
!out  10:00:10 | 38 | 38.5 | -37.50
      10:00:20 | 1 | 1.0 | 0.00

# In Paris 29 March 2026 has 23 hours.
!pump INSERT INTO t SELECT STREAM ROWTIME, FLOOR(ts TO DAY AT TIME ZONE 'Europe/Paris'), COUNT(*)
      FROM s GROUP BY FLOOR(ts TO DAY AT TIME ZONE 'Europe/Paris')
!in   2026-03-28 22:59:59 | NULL | 1
      2026-03-28 23:00:00 | NULL | 1
      2026-03-29 21:59:59 | NULL | 1
      2026-03-29 22:00:00 | NULL | 1
!watermark 2026-03-29 22:00:00
!out  2026-03-28 23:00:00 | 2026-03-27 23:00:00 | 1
      2026-03-29 22:00:00 | 2026-03-28 23:00:00 | 2

# Runs of 7 days start on Thursdays, as 1970 did.
!pump INSERT INTO t SELECT STREAM ROWTIME, STEP(ts BY INTERVAL '7' DAY AT TIME ZONE 'Europe/Paris'), COUNT(*)
      FROM s GROUP BY STEP(ts BY INTERVAL '7' DAY AT TIME ZONE 'Europe/Paris')
!in   2026-03-25 23:00:00 | NULL | 1
      2026-04-01 21:59:59 | NULL | 1
      2026-04-01 22:00:00 | NULL | 1
!watermark 2026-04-01 22:00:00
!out  2026-04-01 22:00:00 | 2026-03-25 23:00:00 | 2

# In New York 1 November 2026 has 25.
!pump INSERT INTO t SELECT STREAM ROWTIME, CEIL(ts TO DAY AT TIME ZONE 'America/New_York'), COUNT(*)
      FROM s GROUP BY CEIL(ts TO DAY AT TIME ZONE 'America/New_York')
!in   2026-11-01 04:00:00 | NULL | 1
      2026-11-01 04:00:01 | NULL | 1
      2026-11-02 05:00:00 | NULL | 1
!watermark end
!out  2026-11-01 04:00:00 | 2026-11-01 04:00:00 | 1
      2026-11-02 05:00:00 | 2026-11-02 05:00:00 | 2

# A key stays monotonic under an alias, shifted and scaled.
!stream numbered closes TIMESTAMP, number BIGINT, n BIGINT
!pump INSERT INTO numbered SELECT STREAM ROWTIME, slot, COUNT(*)
      FROM (SELECT STREAM (UNIX_TIMESTAMP(s.ROWTIME) + 2000) / 10000 AS slot FROM s) GROUP BY slot
!in   1970-01-01 00:00:07 | NULL | 1
      1970-01-01 00:00:08 | NULL | 1
      1970-01-01 00:00:17 | NULL | 1
!watermark end
!out  1970-01-01 00:00:08 | 0 | 1
      1970-01-01 00:00:18 | 1 | 2

# With MONOTONIC only a row ends a window, whose ROWTIME is that of its first row.
!pump INSERT INTO numbered SELECT STREAM ROWTIME, MONOTONIC(v), COUNT(*) FROM s GROUP BY MONOTONIC(v)
!in   2026-01-01 10:00:00 | NULL | 7
      2026-01-01 11:00:00 | NULL | 7
!watermark 2026-01-01 12:00:00
!out
!in   2026-01-01 12:00:01 | NULL | 8
!watermark 2026-01-01 12:00:02
!out  2026-01-01 10:00:00 | 7 | 2

!refuse
INSERT INTO t SELECT STREAM NULL, NULL, 1 FROM s GROUP BY FLOOR(event TO MINUTE) => … a stream never ends…
INSERT INTO t SELECT STREAM NULL, NULL, 1 FROM s GROUP BY MONOTONIC(1) => … a stream never ends…
INSERT INTO t SELECT STREAM NULL, NULL, 1 FROM s GROUP BY EXTRACT(MINUTE FROM s.ROWTIME) => … a stream never ends…
INSERT INTO t SELECT STREAM NULL, NULL, 1 FROM s GROUP BY TSDIFF(s.ROWTIME, CURRENT_ROW_TIMESTAMP) / 1000 => … a stream never ends…
