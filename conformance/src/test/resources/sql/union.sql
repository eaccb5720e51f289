!stream a ts TIMESTAMP, n INT, tag CHAR(1)
!stream b ts TIMESTAMP, x DECIMAL(4,2)
!table t n INT
!stream o at TIME, n VARCHAR, tag VARCHAR

# Rows pass at once with their own times. Names come from the first branch, and types hold every branch's values.
!pump INSERT INTO o SELECT STREAM CAST(ROWTIME AS TIME), CAST(n AS VARCHAR), tag
FROM (SELECT STREAM n, tag FROM a UNION ALL SELECT STREAM x, NULL FROM b UNION ALL SELECT STREAM -n, 'again' FROM a)
!in a
2026-01-01 10:30:00 | 1 | p
!in b
2026-01-01 10:00:00 | 2.5
!out
10:30:00 | 1.00 | p
10:30:00 | -1.00 | again
10:00:00 | 2.50 | NULL

# Only the watermark waits, so a window sees the slower input's rows.
!pump INSERT INTO o SELECT STREAM CAST(FLOOR(ts TO MINUTE) AS TIME), CAST(SUM(n) AS VARCHAR), NULL
FROM (SELECT STREAM ts, n FROM a UNION ALL SELECT STREAM ts, x FROM b) GROUP BY FLOOR(ts TO MINUTE)
!in a
2026-01-01 10:00:10 | 1 | p
!watermark a 2026-01-01 11:00:00
!out
!in b
2026-01-01 10:00:05 | 2.5
!watermark b 2026-01-01 10:01:00
!out
10:00:00 | 3.50 | NULL
!promises 2026-01-01 10:01:00

!refuse
INSERT INTO t SELECT STREAM n FROM a UNION ALL SELECT STREAM x, x FROM b => 1:48 this branch of UNION ALL has 2 columns but the first has 1…
INSERT INTO t SELECT STREAM n FROM a UNION ALL SELECT STREAM ts FROM b => … column 1 of UNION ALL is TIMESTAMP here but INTEGER before…
INSERT INTO t SELECT STREAM n FROM a UNION ALL SELECT n FROM t => … UNION ALL cannot mix a stream and a table…

# Text that was equal stays so: CHARs are padded alike, and a CHAR among VARCHARs loses its padding.
!stream short ts TIMESTAMP, code CHAR(3)
!stream long ts TIMESTAMP, code CHAR(5), name VARCHAR
!stream counts code VARCHAR, n BIGINT
!pump INSERT INTO counts SELECT STREAM '[' || code || ']', COUNT(*)
      FROM (SELECT code FROM short UNION ALL SELECT code FROM long) GROUP BY FLOOR(ROWTIME TO HOUR), code
!in short
2026-01-01 10:00:00 | x
!in long
2026-01-01 10:00:01 | x | x
!watermark end
!out [x    ] | 2
!pump INSERT INTO counts SELECT STREAM '[' || code || ']', COUNT(*)
      FROM (SELECT code FROM short UNION ALL SELECT name FROM long) GROUP BY FLOOR(ROWTIME TO HOUR), code
!in short
2026-01-01 10:00:00 | x
!in long
2026-01-01 10:00:01 | x | x
!watermark end
!out [x] | 2
!pump INSERT INTO counts SELECT STREAM 'found', 1 FROM short FULL JOIN long USING (code) WHERE code = 'x'
!in short
2026-01-01 10:00:00 | x
!watermark end
!out found | 1
