!stream events ts TIMESTAMP, event TIMESTAMP
!stream minutes closed TIME, event_minute TIME, n BIGINT

# Each key's window opens at its first row.
!pump INSERT INTO minutes SELECT STREAM CAST(ROWTIME AS TIME), CAST(FLOOR(event TO MINUTE) AS TIME), COUNT(*) FROM events
      WINDOWED BY STAGGER (PARTITION BY FLOOR(event TO MINUTE) RANGE INTERVAL '1' MINUTE)
!in   2026-01-01 11:00:20 | 2026-01-01 11:00:10
      2026-01-01 11:00:30 | 2026-01-01 11:00:20
      2026-01-01 11:01:05 | 2026-01-01 11:00:55
      2026-01-01 11:01:15 | 2026-01-01 11:01:05
!watermark 2026-01-01 11:01:19
!out
!watermark 2026-01-01 11:02:15
!ordered
      11:01:20 | 11:00:00 | 3
      11:02:15 | 11:01:00 | 1

# A row at the closing time opens the next.
!in   2026-01-01 12:00:00 | 2026-01-01 11:00:00
      2026-01-01 12:01:00 | 2026-01-01 11:00:00
!watermark end
!out  12:01:00 | 11:00:00 | 1
      12:02:00 | 11:00:00 | 1
!restart
!in   2026-01-01 12:01:30 | 2026-01-01 11:00:00
!watermark end
!bad  LATE

!stream clicks ts TIMESTAMP, who VARCHAR, page VARCHAR
!stream visits closed TIME, who VARCHAR, pages VARCHAR

# Each row puts off the timeout.
!pump INSERT INTO visits SELECT STREAM CAST(ROWTIME AS TIME), who, LISTAGG(page, '>') FROM clicks
      GROUP BY SESSION ON who TIMEOUT AFTER INTERVAL '10' SECOND HAVING who <> 'bot'
!in   2026-01-01 10:00:00 | ann | a
      2026-01-01 10:00:01 | bob | x
      2026-01-01 10:00:02 | bot | x
      2026-01-01 10:00:09 | ann | b
      2026-01-01 10:00:18 | ann | c
      2026-01-01 10:00:28 | ann | d
!watermark 2026-01-01 10:00:30
!ordered
      10:00:11 | bob | x
      10:00:28 | ann | a>b>c
!edit INSERT INTO visits SELECT STREAM CAST(ROWTIME AS TIME), UPPER(who), LISTAGG(page, '>') FROM clicks WHERE page <> 'ad'
      GROUP BY SESSION ON who TIMEOUT AFTER INTERVAL '10' SECOND
!reshapes INSERT INTO visits SELECT STREAM NULL, who, LISTAGG(page, '>') FROM clicks GROUP BY SESSION ON who TIMEOUT AFTER INTERVAL '11' SECOND
!watermark end
!out  10:00:38 | ANN | d

# Rows outside a session are left out, and a second start ends the first session.
!pump INSERT INTO visits SELECT STREAM CAST(ROWTIME AS TIME), who, LISTAGG(page, '>') FROM clicks
      GROUP BY SESSION ON who START WHEN page = 'in' END WHEN page = 'out' TIMEOUT AFTER INTERVAL '1' MINUTE
!in   2026-01-01 10:00:00 | ann | before
      2026-01-01 10:00:01 | ann | in
      2026-01-01 10:00:02 | ann | a
      2026-01-01 10:00:03 | ann | out
      2026-01-01 10:00:04 | ann | after
      2026-01-01 10:00:05 | ann | in
      2026-01-01 10:00:06 | ann | in
      2026-01-01 10:00:07 | ann | b
!watermark end
!ordered
      10:00:03 | ann | in>a>out
      10:00:06 | ann | in
      10:01:07 | ann | in>b

# In OVER, a frame stops at its session, and a row outside any has an empty one.
!stream steps page VARCHAR, n BIGINT, previous VARCHAR
!pump INSERT INTO steps SELECT STREAM page, COUNT(*) OVER w, LAG(page) OVER w FROM clicks
      WINDOW w AS (PARTITION BY SESSION ON who START WHEN page = 'in' END WHEN page = 'out' TIMEOUT AFTER INTERVAL '10' SECOND
                   ROWS UNBOUNDED PRECEDING)
!in   2026-01-01 10:00:00 | ann | before
      2026-01-01 10:00:01 | ann | in
      2026-01-01 10:00:02 | ann | out
      2026-01-01 10:00:03 | ann | in
      2026-01-01 10:00:12 | ann | a
      2026-01-01 10:00:22 | ann | b
!watermark end
!ordered
      before | 0 | NULL
      in | 1 | NULL
      out | 2 | in
      in | 1 | NULL
      a | 2 | in
      b | 0 | NULL

!refuse
INSERT INTO visits SELECT STREAM NULL, who, NULL FROM clicks GROUP BY SESSION ON who END WHEN page = 'out' => … a session that never ended would be kept for ever…
INSERT INTO visits SELECT STREAM NULL, who, NULL FROM clicks GROUP BY SESSION ON who TIMEOUT AFTER INTERVAL '0' SECOND => … the timeout must be longer than 0
INSERT INTO visits SELECT STREAM NULL, who, page FROM clicks WINDOWED BY STAGGER (PARTITION BY who RANGE INTERVAL '1' HOUR) => … page differs within a group…
