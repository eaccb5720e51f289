!stream s ts TIMESTAMP, k VARCHAR, v BIGINT
!stream t first TIME, next TIME, k VARCHAR, total BIGINT, low BIGINT, kinds BIGINT

!pump INSERT INTO t
      SELECT STREAM CAST(HOP_START(ts, INTERVAL '1' MINUTE, INTERVAL '3' MINUTE) AS TIME),
          CAST(HOP_END(ts, INTERVAL '1' MINUTE, INTERVAL '3' MINUTE) AS TIME), k, SUM(v), MIN(v), COUNT(DISTINCT v)
      FROM s GROUP BY HOP(s.ROWTIME, INTERVAL '1' MINUTE, INTERVAL '3' MINUTE), k
!in   2026-01-01 10:00:00 | a | 1
      2026-01-01 10:01:30 | a | 5
      2026-01-01 10:02:59 | a | 5
      2026-01-01 10:30:00 | a | 9
!watermark 2026-01-01 10:02:30
!out  09:58:00 | 10:01:00 | a | 1 | 1 | 1
      09:59:00 | 10:02:00 | a | 6 | 1 | 2

# A row is late once the first of its windows has closed.
!in   2026-01-01 10:01:59 | b | 7
      2026-01-01 10:02:00 | a | 2
!bad  LATE
!watermark 2026-01-01 10:31:00
!ordered
      10:00:00 | 10:03:00 | a | 13 | 1 | 3
      10:01:00 | 10:04:00 | a | 12 | 2 | 2
      10:02:00 | 10:05:00 | a | 7 | 2 | 2
      10:28:00 | 10:31:00 | a | 9 | 9 | 1

# The length need not be a multiple of the period.
!stream u next TIME, total BIGINT
!pump INSERT INTO u SELECT STREAM CAST(ROWTIME AS TIME), SUM(v) FROM s GROUP BY HOP(ts, INTERVAL '20' SECOND, INTERVAL '30' SECOND)
!in   2026-01-01 10:00:09 | a | 1
      2026-01-01 10:00:10 | a | 2
      2026-01-01 10:00:20 | a | 4
!watermark end
!out  10:00:10 | 1
      10:00:30 | 7
      10:00:50 | 4

# Two panes that each fit can overflow the window that holds both.
!restart
!in   2026-01-01 11:00:10 | a | 9223372036854775807
      2026-01-01 11:00:20 | a | 1
!watermark end
!bad  EXPRESSION SUM(v): the value is out of range for BIGINT
!out  11:00:50 | 1

!refuse
INSERT INTO u SELECT STREAM NULL, 1 FROM s GROUP BY HOP(ts, INTERVAL '2' MINUTE, INTERVAL '1' MINUTE) => … the length, which comes last, must be…
INSERT INTO u SELECT STREAM NULL, 1 FROM s GROUP BY HOP(v, INTERVAL '1' MINUTE, INTERVAL '2' MINUTE) => … write HOP(ROWTIME, period, length)…
INSERT INTO u SELECT STREAM NULL, 1 FROM s GROUP BY HOP(ts, INTERVAL '1' MONTH, INTERVAL '2' MONTH) => … the period must be a constant interval of days or less…
INSERT INTO u SELECT STREAM CAST(HOP_END(ts, INTERVAL '1' DAY, INTERVAL '2' DAY) AS TIME), 1 FROM s GROUP BY FLOOR(ts TO DAY) => … HOP_START and HOP_END need a HOP…
