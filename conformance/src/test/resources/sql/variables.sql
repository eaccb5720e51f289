!set n 2
!set on TRUE
!set since 2026-01-01 10:00:00
!set llvm.enabled yes
!set text '); DROP STREAM s; --
!set zone Asia/Tokyo
!set pattern (\d+)
!secret hidden 3

!eval
$(n) || 1 => VARCHAR [21]
$(n AS INT) + $(N AS BIGINT) => BIGINT [4]
$(n AS DECIMAL(3,1)) => DECIMAL(3,1) [2.0]
NOT $(on AS BOOLEAN) => BOOLEAN [FALSE]
$(since AS TIMESTAMP) + INTERVAL $(n) HOUR => TIMESTAMP [2026-01-01 12:00:00]
$(since AS TIMESTAMP) - INTERVAL $(hidden) DAY => TIMESTAMP [2025-12-29 10:00:00]
$("llvm.enabled") || $(llvm.enabled) => VARCHAR [yesyes]
$(text) => VARCHAR ['); DROP STREAM s; --]
'$(n)' => VARCHAR [$(n)]
2 IN (1, $(n)) => BOOLEAN [TRUE]
FLOOR($(since AS TIMESTAMP) TO DAY AT TIME ZONE $(zone)) => TIMESTAMP [2025-12-31 15:00:00]
REGEX_LOG_PARSE('a12', $(pattern)).COLUMN1 => VARCHAR [12]
INTERVAL $(zone) DAY => refused 'Asia/Tokyo' is not a valid interval of DAY
$(on AS TIMESTAMP) => refused the variable on ('TRUE') is not a valid TIMESTAMP…

# They size windows and frames.
!stream s ts TIMESTAMP, v INT
!stream t at TIME, total BIGINT
!pump INSERT INTO t SELECT STREAM CAST(STEP(ts BY INTERVAL $(n) MINUTE) AS TIME), SUM(v) FROM s GROUP BY STEP(ts BY INTERVAL $(n) MINUTE)
!in   2026-01-01 10:00:00 | 1
      2026-01-01 10:01:59 | 2
      2026-01-01 10:02:00 | 4
!watermark end
!out  10:00:00 | 3
      10:02:00 | 4
!pump INSERT INTO t
      SELECT STREAM CAST(ts AS TIME), SUM(v) OVER (ROWS $(n AS INT) PRECEDING) * 100 + SUM(v) OVER (RANGE INTERVAL $(n AS INT) SECOND PRECEDING) FROM s
!in   2026-01-01 10:00:00 | 1
      2026-01-01 10:00:02 | 2
      2026-01-01 10:00:05 | 4
      2026-01-01 10:00:06 | 8
!watermark end
!out  10:00:00 | 101
      10:00:02 | 303
      10:00:05 | 704
      10:00:06 | 1412
!pump INSERT INTO t SELECT STREAM CAST(ROWTIME AS TIME), a.v + b.v FROM s OVER (RANGE INTERVAL $(n) SECOND PRECEDING) AS a JOIN s AS b ON a.v < b.v
!in   2026-01-01 10:00:00 | 1
      2026-01-01 10:00:02 | 2
      2026-01-01 10:00:05 | 4
!out  10:00:02 | 3

# A cause quotes no piece of a secret, even one that came through other steps.
!secret phrase open sesame
!pump INSERT INTO t SELECT STREAM NULL, CAST(word AS INT) FROM s, UNNEST(SPLIT($(phrase), ',')) AS u (word)
!in   2026-01-01 10:00:00 | 1
!bad  EXPRESSION total = CAST(unnest-1(SPLIT($(phrase), ',')).element AS INTEGER): it failed, and the cause is hidden
!out
!pump INSERT INTO t SELECT STREAM NULL, CAST(MAX(UPPER($(phrase))) AS INT) FROM s GROUP BY FLOOR(ts TO HOUR)
!in   2026-01-01 10:00:00 | 1
!watermark end
!bad  EXPRESSION total = CAST(MAX(UPPER($(phrase))) AS INTEGER): it failed, and the cause is hidden
!out

# Status shows a window's size, so it is never a secret.
!refuse
INSERT INTO t SELECT STREAM NULL, SUM(v) OVER (ROWS $(hidden AS INT) PRECEDING) FROM s => … $(hidden) is a secret…
INSERT INTO t SELECT STREAM NULL, SUM(v) OVER (RANGE INTERVAL $(hidden AS INT) DAY PRECEDING) FROM s => … $(hidden) is a secret…
INSERT INTO t SELECT STREAM NULL, 1 FROM s OVER (ROWS $(hidden AS INT) PRECEDING) AS a JOIN s AS b ON TRUE => … $(hidden) is a secret…
