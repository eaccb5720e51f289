!stream clicks at TIMESTAMP, page VARCHAR
!stream orders ts TIMESTAMP, shipped TIMESTAMP, qty INT
!stream stamped t TIMESTAMP, page VARCHAR
!stream counts closes TIMESTAMP, n BIGINT
!stream pages page VARCHAR

# A promoted time is no column of a subquery, and has a watermark of its own: the newest, less 5 s.
!pump INSERT INTO stamped SELECT STREAM ROWTIME, * FROM (SELECT STREAM at AS ROWTIME, page FROM clicks)
!shape rowtime-1: at AS ROWTIME
!in   2026-01-01 10:00:20 | a
      2026-01-01 10:00:01 | b
      NULL                | c
      2031-01-01 00:00:00 | d
!bad  EXPRESSION at is NULL, but it gives the row its ROWTIME
!out  2026-01-01 10:00:20 | a
      2026-01-01 10:00:01 | b
      2031-01-01 00:00:00 | d
!watermark 2030-01-01
!promises 2026-01-01 10:00:15
!restart
!in   2026-01-01 10:00:02 | e
!promises 2026-01-01 10:00:15
!out  2026-01-01 10:00:02 | e
!watermark end
!promises end

# Only data closes a window after it. A row far ahead closes none.
!pump INSERT INTO counts
      SELECT ROWTIME, COUNT(*) FROM (SELECT STREAM at AS "ROWTIME", page FROM clicks) c GROUP BY FLOOR(c.ROWTIME TO MINUTE)
!sequence
      2026-01-01 10:00:58 | a
      2026-01-01 10:01:04 | a
      2031-01-01 00:00:00 | a
      2026-01-01 10:00:59 | a
      2026-01-01 10:01:05 | a
      2026-01-01 10:00:57 | a
!bad  TOO_FAR_AHEAD
      LATE
!out  2026-01-01 10:01:00 | 2
!watermark end
!out  2026-01-01 10:02:00 | 2

# A split that is read first does not make another late: a row moves time once the input's watermark is within 5 s of it.
!pump INSERT INTO counts
      SELECT ROWTIME, COUNT(*) FROM (SELECT STREAM shipped AS ROWTIME, qty FROM orders) o GROUP BY FLOOR(o.ROWTIME TO MINUTE)
!in   2026-01-01 10:00:10 | 2026-01-01 12:00:10 | 1
      2026-01-01 10:05:00 | 2026-01-01 12:05:00 | 1
!watermark 2026-01-01 10:00:05
!in   2026-01-01 10:00:20 | 2026-01-01 12:00:20 | 2
!restart
!watermark 2026-01-01 10:04:54
!out
!watermark 2026-01-01 10:04:55
!out  2026-01-01 12:01:00 | 2
!watermark end
!out  2026-01-01 12:06:00 | 1

# Nor in a sort.
!pump INSERT INTO counts SELECT STREAM shipped AS ROWTIME, qty FROM orders ORDER BY shipped WITHIN INTERVAL '1' MINUTE
!in   2026-01-01 10:00:10 | 2026-01-01 12:00:10 | 1
      2026-01-01 10:05:00 | 2026-01-01 12:05:00 | 3
!in   2026-01-01 10:00:20 | 2026-01-01 12:00:20 | 2
!watermark 2026-01-01 10:04:00
!ordered
      2026-01-01 12:00:10 | 1
      2026-01-01 12:00:20 | 2

# The column list sets it too, and so does a name for a subquery's column.
!pump INSERT INTO pages (ROWTIME, page) SELECT STREAM at + INTERVAL '1' HOUR, page FROM clicks
!in   2026-01-01 10:00:20 | a
!out  a
!promises 2026-01-01 11:00:15
!pump INSERT INTO stamped SELECT STREAM ROWTIME, p FROM (SELECT STREAM at, page FROM clicks) AS c (ROWTIME, p)
!in   2026-01-01 10:00:20 | a
!out  2026-01-01 10:00:20 | a

# An item named ROWTIME fills a column only where the counts require it.
!pump INSERT INTO pages SELECT STREAM page, at AS ROWTIME FROM clicks
!in   2026-01-01 10:00:20 | a
!out  a
!promises 2026-01-01 10:00:15
!pump INSERT INTO stamped SELECT STREAM at AS ROWTIME, page FROM clicks
!in   2026-01-01 10:00:20 | a
!out  2026-01-01 10:00:20 | a

# An unqualified ROWTIME is the output's, except in the item that sets it.
!stream pair output TIMESTAMP, input TIMESTAMP
!pump INSERT INTO pair SELECT STREAM ROWTIME + INTERVAL '1' DAY AS ROWTIME, FLOOR(ROWTIME TO HOUR), o.ROWTIME FROM orders o
!in   2026-01-01 10:20:00 | NULL | 1
!out  2026-01-02 10:00:00 | 2026-01-01 10:20:00
!pump INSERT INTO pair SELECT STREAM shipped AS ROWTIME, ROWTIME, placed FROM (SELECT STREAM ROWTIME AS placed, shipped FROM orders)
!in   2026-01-01 10:20:00 | 2026-01-03 00:00:00 | 1
!out  2026-01-03 00:00:00 | 2026-01-01 10:20:00

# Naming the column that already is the ROWTIME changes nothing.
!pump INSERT INTO counts SELECT STREAM ts AS ROWTIME, qty FROM orders
!shape
!watermark 2026-01-01 12:00:00
!promises 2026-01-01 12:00:00

# An aggregate overrides a window's stamp. The groups of one window never make each other late.
!pump INSERT INTO counts
      SELECT STREAM ROWTIME, SUM(n)
      FROM (SELECT STREAM MIN(o.ROWTIME) AS ROWTIME, COUNT(*) AS n FROM orders o GROUP BY FLOOR(o.ROWTIME TO HOUR), qty)
      GROUP BY FLOOR(ROWTIME TO MINUTE)
!in   2026-01-01 10:50:10 | NULL | 1
      2026-01-01 10:55:00 | NULL | 1
      2026-01-01 10:05:10 | NULL | 2
      2026-01-01 10:30:10 | NULL | 3
!watermark 2026-01-01 11:00:00
!out  2026-01-01 10:06:00 | 1
      2026-01-01 10:31:00 | 1
!watermark end
!out  2026-01-01 10:51:00 | 2

# The time of arrival, which * leaves out.
!clock 2026-05-01 08:00:00
!pump INSERT INTO stamped SELECT STREAM APPROXIMATE_ARRIVAL_TIME, page FROM (SELECT STREAM * FROM clicks)
!in   2026-01-01 10:00:20 | a
!out  2026-05-01 08:00:00 | a

!refuse
INSERT INTO pages SELECT STREAM page AS ROWTIME, page FROM clicks => 1:33 ROWTIME must be a TIMESTAMP, not VARCHAR…
INSERT INTO pages SELECT STREAM NULL AS ROWTIME, page FROM clicks => 1:33 ROWTIME must be a TIMESTAMP, not NULL…
INSERT INTO pages SELECT STREAM at AS ROWTIME, at AS ROWTIME, page FROM clicks => 1:48 a row has one ROWTIME…
INSERT INTO pages SELECT STREAM at, page FROM clicks => … the SELECT gives 2 columns but pages takes 1…
INSERT INTO counts SELECT STREAM APPROXIMATE_ARRIVAL_TIME, 1 FROM orders => 1:34 APPROXIMATE_ARRIVAL_TIME is known only on a stream whose ROWTIME is the time of arrival…
