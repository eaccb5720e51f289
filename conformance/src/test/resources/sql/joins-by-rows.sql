# Joins whose frames count rows. They wait for the watermark, as the order of the rows decides.
!stream orders ts TIMESTAMP, currency VARCHAR, id INT
!stream rates ts TIMESTAMP, currency VARCHAR, rate INT
!stream o at TIME, id INT, rate INT

# The last two rows, whatever their keys. A row sees those of its own time.
!pump INSERT INTO o SELECT STREAM CAST(ROWTIME AS TIME), id, rate
FROM orders JOIN rates OVER (ROWS 1 PRECEDING) USING (currency)
!in orders
2026-01-01 10:00:02 | EUR | 1
2026-01-01 10:00:03 | EUR | 2
2026-01-01 10:00:05 | EUR | 3
!in rates
2026-01-01 10:00:01 | EUR | 11
2026-01-01 10:00:02 | EUR | 12
2026-01-01 10:00:03 | NOK | 13
2026-01-01 10:00:04 | NULL | 14
!out
!watermark 2026-01-01 10:00:03
!out
10:00:02 | 1 | 11
10:00:02 | 1 | 12
!watermark 2026-01-01 10:00:06
!out
10:00:03 | 2 | 12

# Each key's newest row stays for ever, even past the end of the input.
!pump INSERT INTO o SELECT STREAM CAST(ROWTIME AS TIME), id, rate
FROM orders LEFT JOIN rates OVER (PARTITION BY currency ROWS CURRENT ROW) AS r ON r.currency = orders.currency
!in rates
2026-01-01 10:00:01 | EUR | 11
2026-01-01 10:00:02 | NOK | 12
2026-01-01 10:00:04 | EUR | 13
!in orders
2026-01-01 10:00:00 | EUR | 1
2026-01-01 10:00:03 | EUR | 2
2026-01-01 10:00:05 | EUR | 3
!watermark end
!out
10:00:00 | 1 | NULL
10:00:03 | 2 | 11
10:00:05 | 3 | 13
!restart
!in orders
2026-06-01 12:00:00 | NOK | 4
!watermark end
!out
12:00:00 | 4 | 12

# A session keeps it until the key has been idle for the timeout. An outer row has the time at which it left.
!pump INSERT INTO o SELECT STREAM CAST(ROWTIME AS TIME), id, rate FROM orders RIGHT JOIN rates
OVER (PARTITION BY SESSION ON currency TIMEOUT AFTER INTERVAL '1' HOUR ROWS CURRENT ROW) AS r USING (currency)
!in rates
2026-01-01 10:00:00 | EUR | 11
2026-01-01 10:10:00 | NOK | 12
2026-01-01 10:30:00 | EUR | 13
!in orders
2026-01-01 11:10:00 | NOK | 1
2026-01-01 11:29:59 | EUR | 2
2026-01-01 11:30:00 | EUR | 3
!watermark 2026-01-01 12:00:00
!out
10:30:00 | NULL | 11
11:10:00 | NULL | 12
11:29:59 | 2 | 13

!refuse
INSERT INTO o SELECT STREAM NULL, id, rate FROM orders JOIN rates OVER (PARTITION BY rate ROWS CURRENT ROW) USING (currency) => … rows are found by this key…
INSERT INTO o SELECT STREAM NULL, id, rate FROM orders JOIN rates OVER (ROWS UNBOUNDED PRECEDING) USING (currency) => … a join would hold every row for ever…
INSERT INTO o SELECT STREAM NULL, id, rate FROM orders JOIN rates OVER (ROWS 10001 PRECEDING) USING (currency) => … in a join, the number of ROWS must be a whole number from 0 to 10000
INSERT INTO o SELECT STREAM NULL, id, rate FROM orders JOIN rates OVER (ROWS 1 FOLLOWING) USING (currency) => … in a join, ROWS end at the current row…
INSERT INTO o SELECT STREAM NULL, id, rate FROM orders OVER (RANGE INTERVAL '1' HOUR FOLLOWING) JOIN rates OVER (ROWS 1 PRECEDING) USING (currency) => … beside a ROWS frame…
