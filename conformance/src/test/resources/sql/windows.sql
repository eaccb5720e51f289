!stream orders ts TIMESTAMP, country VARCHAR, qty BIGINT
!stream totals minutes BIGINT, country VARCHAR, n BIGINT, total BIGINT, mean DOUBLE

!pump INSERT INTO totals
      SELECT STREAM TSDIFF(FLOOR(o.ROWTIME TO MINUTE), DATE '2026-01-01') / 60000, country, COUNT(*), SUM(qty), AVG(qty)
      FROM orders AS o GROUP BY FLOOR(o.ROWTIME TO MINUTE), country
!shape window-1: FLOOR(ROWTIME TO MINUTE) TIMESTAMP, country VARCHAR, AVG(qty) BIGINT, COUNT(*) BIGINT, SUM(qty) BIGINT
!in   2026-01-01 00:00:10 | NO   | 1
      2026-01-01 00:01:00 | NO   | 7
      2026-01-01 00:00:59 | NULL | NULL
!evict
!in   2026-01-01 00:00:20 | NO   | 2
      2026-01-01 00:00:21 | NO   | 9223372036854775807
!bad  EXPRESSION SUM(qty): the value is out of range for BIGINT
!watermark 2026-01-01 00:00:59
!out
!watermark 2026-01-01 00:01:00
!out  0 | NO | 2 | 3 | 1.5
      0 | NULL | 1 | NULL | NULL

# A new filter and a new select list keep the state. An unqualified ROWTIME is the window's end.
!edit INSERT INTO totals
      SELECT STREAM TSDIFF(ROWTIME, DATE '2026-01-01') / 60000, LOWER(country), SUM(qty), COUNT(*) AS count, AVG(qty)
      FROM orders WHERE qty > 1 GROUP BY country, FLOOR(ts TO MINUTE) HAVING count > 1
!reshapes INSERT INTO totals SELECT STREAM 0, country, COUNT(*), SUM(qty), AVG(qty) FROM orders GROUP BY FLOOR(ts TO HOUR), country
!reshapes INSERT INTO totals SELECT STREAM 0, country, COUNT(*), SUM(qty * 2), AVG(qty) FROM orders GROUP BY FLOOR(ts TO MINUTE), 2
!horizon 2026-01-01 01:00:00
!in   2026-01-01 00:00:30 | NO | 5
      2026-01-01 00:01:30 | NO | 5
      2026-01-01 00:01:30 | SE | 5
      2026-01-01 02:00:00 | NO | 5
!bad  LATE
      TOO_FAR_AHEAD
!watermark end
!out  2 | no | 12 | 2 | 6.0

# After the end of the input, closed windows stay closed and later ones still open.
!restart
!in   2026-01-01 00:01:59 | NO | 5
      2026-01-01 00:02:00 | NO | 2
      2026-01-01 00:02:01 | NO | 3
!bad  LATE
!watermark end
!out  3 | no | 5 | 2 | 2.5

# A secret is in no shape.
!secret wanted hunter22
!stream extremes first VARCHAR, last VARCHAR, n INT
!pump INSERT INTO extremes
      SELECT STREAM MIN(country), MAX(country), COUNT(*) FILTER (WHERE country = $(wanted)) FROM orders GROUP BY FLOOR(ts TO MONTH)
!shape window-1: FLOOR(ROWTIME TO MONTH) TIMESTAMP, COUNT(*) FILTER (WHERE (country = $(wanted))) BIGINT, MAX(country) VARCHAR, MIN(country) VARCHAR
!in   2025-02-01 | NO | 1
!restart
!in   2025-02-28 | hunter22 | 1
      2025-02-02 | DK | 1
!watermark 2025-03-01
!out  DK | hunter22 | 1

# A window of windows.
!stream t n BIGINT
!pump INSERT INTO t SELECT STREAM MAX(n) FROM (SELECT STREAM COUNT(*) AS n FROM orders GROUP BY FLOOR(ts TO MINUTE)) GROUP BY FLOOR(ROWTIME TO HOUR)
!in   2025-01-01 00:00:01 | NO | 1
      2025-01-01 00:00:02 | NO | 1
      2025-01-01 00:05:00 | NO | 1
!watermark end
!out  2

!refuse
INSERT INTO t SELECT STREAM COUNT(*) FROM orders => 1:29 a stream never ends…
INSERT INTO t SELECT STREAM COUNT(*) FROM orders GROUP BY country => … a stream never ends…
INSERT INTO t SELECT STREAM 1 + qty FROM orders GROUP BY FLOOR(ts TO DAY) => 1:33 qty differs within a group…
INSERT INTO t SELECT STREAM 1 FROM orders GROUP BY ROLLUP(FLOOR(ts TO DAY)) => … ROLLUP is not supported…
INSERT INTO t SELECT STREAM qty FROM orders WHERE SUM(qty) > 1 => 1:51 SUM is allowed only…
