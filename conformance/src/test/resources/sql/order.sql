!stream bids ts TIMESTAMP, item VARCHAR, price INT
!stream ranked t TIMESTAMP, item VARCHAR

# Rows gather while the first key stays the same. Their ROWTIME is then the period's end. NULL is the highest value.
!pump INSERT INTO ranked SELECT STREAM ROWTIME, item FROM bids b ORDER BY FLOOR(b.ROWTIME TO MINUTE), price DESC, 2
!shape sort-1: ORDER BY FLOOR(ROWTIME, 'MINUTE'): FLOOR(ROWTIME, 'MINUTE') TIMESTAMP, item VARCHAR, price INTEGER
!in   2026-01-01 10:00:10 | c | 5
      2026-01-01 10:00:20 | a | 1
      2026-01-01 10:00:30 | b | 5
      2026-01-01 10:00:59.999999 | d | NULL
      2026-01-01 10:01:00 | e | 9
!watermark 2026-01-01 10:00:59.999999
!out
!watermark 2026-01-01 10:01:00
!ordered
      2026-01-01 10:01:00 | d
      2026-01-01 10:01:00 | b
      2026-01-01 10:01:00 | c
      2026-01-01 10:01:00 | a
!edit INSERT INTO ranked SELECT STREAM ROWTIME, UPPER(item) AS name FROM bids WHERE price > 0 ORDER BY FLOOR(ROWTIME TO MINUTE), price NULLS FIRST
!in   2026-01-01 10:00:59 | x | 1
!bad  LATE
!in   2026-01-01 10:01:30 | f | 2
      2026-01-01 10:07:00 | g | 1
!watermark end
!ordered
      2026-01-01 10:02:00 | F
      2026-01-01 10:02:00 | E
      2026-01-01 10:08:00 | G

# An alias as a key, the input's own time, a month, and CEIL, whose period includes its boundary.
!stream three closes TIMESTAMP, month TIMESTAMP, placed TIMESTAMP
!pump INSERT INTO three SELECT STREAM ROWTIME, CEIL(b.ROWTIME TO MONTH) AS m, b.ROWTIME FROM bids b ORDER BY m, price NULLS FIRST
!in   2026-01-15 00:00:00 | a | 2
      2026-02-01 00:00:00 | a | NULL
      2026-02-02 00:00:00 | a | 1
!watermark 2026-02-03
!ordered
      2026-02-01 00:00:00 | 2026-02-01 00:00:00 | 2026-02-01 00:00:00
      2026-02-01 00:00:00 | 2026-02-01 00:00:00 | 2026-01-15 00:00:00

# By ROWTIME itself, rows keep their time.
!pump INSERT INTO ranked SELECT STREAM ROWTIME, item FROM bids ORDER BY ROWTIME, price
!in   2026-01-01 10:00:02 | c | 2
      2026-01-01 10:00:01 | a | 9
!watermark 2026-01-01 10:00:02
!in   2026-01-01 10:00:02 | b | 1
!watermark 2026-01-01 10:00:03
!ordered
      2026-01-01 10:00:01 | a
      2026-01-01 10:00:02 | b
      2026-01-01 10:00:02 | c

# After GROUP BY.
!stream totals minute TIMESTAMP, item VARCHAR, n BIGINT
!pump INSERT INTO totals
      SELECT STREAM FLOOR(b.ROWTIME TO MINUTE), item, COUNT(*) FROM bids b GROUP BY FLOOR(b.ROWTIME TO MINUTE), item
      ORDER BY FLOOR(b.ROWTIME TO MINUTE), SUM(price) DESC
!in   2026-01-01 10:00:01 | a | 1
      2026-01-01 10:00:02 | a | 1
      2026-01-01 10:00:03 | b | 3
      2026-01-01 10:00:04 | c | 1
!watermark 2026-01-01 10:01:01
!ordered
      2026-01-01 10:00:00 | b | 1
      2026-01-01 10:00:00 | a | 2
      2026-01-01 10:00:00 | c | 1

# After UNION ALL, and by an analytic call.
!pump INSERT INTO ranked SELECT STREAM ts, item FROM bids UNION ALL SELECT STREAM ts, UPPER(item) FROM bids
      ORDER BY FLOOR(ROWTIME TO MINUTE), item DESC
!in   2026-01-01 10:00:01 | a | 1
      2026-01-01 10:00:02 | b | 1
!watermark end
!ordered
      2026-01-01 10:00:02 | b
      2026-01-01 10:00:01 | a
      2026-01-01 10:00:02 | B
      2026-01-01 10:00:01 | A
!pump INSERT INTO ranked SELECT STREAM ts, item FROM bids ORDER BY FLOOR(ROWTIME TO MINUTE), SUM(price) OVER (ROWS 1 PRECEDING)
!in   2026-01-01 10:00:01 | a | 5
      2026-01-01 10:00:02 | b | 1
      2026-01-01 10:00:03 | c | 2
!watermark end
!ordered
      2026-01-01 10:00:03 | c
      2026-01-01 10:00:01 | a
      2026-01-01 10:00:02 | b

# A MONOTONIC column ends its period only when a row changes it. The ROWTIME is that of the first row.
!pump INSERT INTO ranked SELECT STREAM ROWTIME, item FROM bids ORDER BY MONOTONIC(price), item DESC
!in   2026-01-01 10:00:01 | a | 1
      2026-01-01 10:00:02 | b | 1
!watermark 2026-01-01 10:00:05
!out
!in   2026-01-01 10:00:06 | c | 1
      2026-01-01 10:00:07 | d | 2
!watermark 2026-01-01 10:00:08
!ordered
      2026-01-01 10:00:01 | c
      2026-01-01 10:00:01 | b
      2026-01-01 10:00:01 | a
!watermark end
!out  2026-01-01 10:00:07 | d

# WITHIN holds a row until the largest key is at least its own plus the interval, whatever the input's watermark.
!stream readings at TIMESTAMP(3), item VARCHAR
!pump INSERT INTO ranked SELECT STREAM at AS ROWTIME, item FROM readings ORDER BY at WITHIN INTERVAL '2' MINUTE
!in   2026-01-01 10:01:00 | b
      2026-01-01 10:00:00 | a
      2026-01-01 10:01:59 | d
!watermark 2030-01-01
!out
!sequence
      NULL                | no time
      2026-01-01 10:03:00 | e
      2026-01-01 10:00:30 | too late
      2026-01-01 10:01:30 | c
      2031-01-01 00:00:00 | far ahead
!bad  EXPRESSION at is NULL
      LATE
      TOO_FAR_AHEAD
!ordered
      2026-01-01 10:00:00 | a
      2026-01-01 10:01:00 | b
!promises 2026-01-01 10:01:00
!watermark end
!ordered
      2026-01-01 10:01:30 | c
      2026-01-01 10:01:59 | d
      2026-01-01 10:03:00 | e

!pump INSERT INTO ranked
      SELECT * FROM (SELECT STREAM CAST(at AS TIMESTAMP) AS ROWTIME, at, item FROM readings
                     ORDER BY CAST(at AS TIMESTAMP) WITHIN INTERVAL '1' MINUTE, item DESC)
!in   2026-01-01 10:00:01 | a
      2026-01-01 10:00:01 | b
      2026-01-01 10:00:00 | c
!watermark end
!ordered
      2026-01-01 10:00:00 | c
      2026-01-01 10:00:01 | b
      2026-01-01 10:00:01 | a

!refuse
INSERT INTO ranked SELECT STREAM ts, item FROM bids ORDER BY price => 1:62 a stream never ends, so it is sorted a period at a time…
INSERT INTO ranked SELECT STREAM ts, item FROM bids ORDER BY ROWTIME DESC => … must follow time; remove DESC
INSERT INTO ranked SELECT STREAM ts, item FROM bids ORDER BY ts, 3 => … a number in ORDER BY is the place of a select item, from 1 to 2
INSERT INTO ranked SELECT STREAM DISTINCT ts, item FROM bids ORDER BY ts, price => … with DISTINCT, ORDER BY may use only what is selected
INSERT INTO ranked SELECT STREAM at, item FROM readings ORDER BY at WITHIN INTERVAL '1' MINUTE => … select at AS ROWTIME
INSERT INTO ranked SELECT STREAM at AS ROWTIME, item FROM readings ORDER BY at DESC WITHIN INTERVAL '1' MINUTE => … remove DESC
INSERT INTO ranked SELECT STREAM at AS ROWTIME, item FROM readings ORDER BY at WITHIN 5 => … WITHIN takes an interval…
INSERT INTO ranked SELECT STREAM at AS ROWTIME, item FROM readings ORDER BY at WITHIN INTERVAL '-1' MINUTE => … WITHIN takes an interval…
INSERT INTO ranked SELECT STREAM FLOOR(ROWTIME TO HOUR) AS ROWTIME, item FROM readings ORDER BY FLOOR(ROWTIME TO HOUR) WITHIN INTERVAL '1' MINUTE => … write the input's as name.ROWTIME
