# Joins of two streams by RANGE, and by bounds written in the condition.
!stream orders ts TIMESTAMP, id INT, item VARCHAR
!stream ships ts TIMESTAMP, id BIGINT, port VARCHAR
!stream bills ts TIMESTAMP, id INT, total INT
!stream o at TIME, item VARCHAR, port VARCHAR

# With no OVER, only equal times match. NULL keys match nothing.
!pump INSERT INTO o SELECT STREAM CAST(ROWTIME AS TIME), item, port FROM orders JOIN ships ON orders.id = ships.id
!in orders
2026-01-01 10:00:00 | 1 | a
2026-01-01 10:00:01 | 2 | b
2026-01-01 10:00:01 | NULL | c
!in ships
2026-01-01 10:00:00 | 1 | x
2026-01-01 10:00:00 | 2 | y
2026-01-01 10:00:01 | NULL | z
!out
10:00:00 | a | x

# A side's window says how long that side's rows stay. Both ends count, and a pair has the later time.
!pump INSERT INTO o SELECT STREAM CAST(ROWTIME AS TIME), item, port
FROM orders JOIN ships OVER (RANGE INTERVAL '1' MINUTE PRECEDING) AS s USING (id)
!in ships
2026-01-01 09:58:59 | 1 | too old
2026-01-01 09:59:00 | 1 | oldest
2026-01-01 10:00:00 | 1 | same
2026-01-01 10:00:01 | 1 | after
!in orders
2026-01-01 10:00:00 | 1 | a
!out
10:00:00 | a | oldest
10:00:00 | a | same

# A comma join has no OVER either.
!pump INSERT INTO o SELECT STREAM CAST(ROWTIME AS TIME), item, port FROM orders, ships WHERE orders.id = ships.id
!in orders
2026-01-01 10:00:00 | 1 | a
!in ships
2026-01-01 10:00:00 | 1 | x
2026-01-01 10:00:01 | 1 | y
!out
10:00:00 | a | x

# An outer row waits until nothing can match it, and has that time.
!pump INSERT INTO o SELECT STREAM CAST(ROWTIME AS TIME), item, port
FROM orders OVER minute1 AS a FULL OUTER JOIN ships OVER seconds10 AS b ON a.id = b.id AND port <> 'lost'
WINDOW minute1 AS (RANGE INTERVAL '1' MINUTE PRECEDING), seconds10 AS (RANGE INTERVAL '10' SECOND PRECEDING)
!in orders
2026-01-01 10:00:00 | 1 | a
2026-01-01 10:00:05 | 2 | b
2026-01-01 10:00:06 | NULL | c
!in ships
2026-01-01 10:00:20 | 1 | x
2026-01-01 10:00:30 | 2 | lost
!out
10:00:20 | a | x
!watermark orders 2026-01-01 11:00:00
!out
!watermark ships 2026-01-01 10:01:05
!out
10:00:40 | NULL | lost
!promises 2026-01-01 10:01:05
!watermark ships 2026-01-01 10:01:05.000001
!out
10:01:05 | b | NULL
!in ships
2026-01-01 10:01:05 | 2 | y
!bad
LATE the row is late: its ROWTIME is 2026-01-01T10:01:05Z
!horizon 2026-01-02 00:00:00
!in ships
2026-01-03 00:00:00 | 2 | y
!bad
TOO_FAR_AHEAD
!horizon 2100-01-01 00:00:00
!watermark end
!out
10:01:06 | c | NULL

# What the end of the input settled stays settled.
!restart
!in ships
2026-01-01 11:00:00 | 3 | z
!watermark end
!out
11:00:10 | NULL | z

# An inner join settles nothing, so a resumed run still finds its rows.
!pump INSERT INTO o SELECT STREAM CAST(ROWTIME AS TIME), item, port
FROM orders OVER (RANGE INTERVAL '1' HOUR PRECEDING) NATURAL JOIN (SELECT STREAM id, port FROM ships)
!in orders
2026-01-01 10:00:00 | 1 | a
!watermark end
!restart
!in ships
2026-01-01 10:30:00 | 1 | x
!out
10:30:00 | a | x

# The condition and the select list may change; the frames, the keys and the kind of join may not.
!edit INSERT INTO o SELECT STREAM CAST(a.ts AS TIME), UPPER(item), port
FROM orders OVER (RANGE INTERVAL '60' MINUTE PRECEDING) a JOIN (SELECT STREAM id, port FROM ships WHERE id > 0) b
ON b.id = a.id AND port > item WHERE item <> ''
!in ships
2026-01-01 10:40:00 | 1 | y
!out
10:00:00 | A | y
!reshapes INSERT INTO o SELECT STREAM NULL, item, port
FROM orders OVER (RANGE INTERVAL '2' HOUR PRECEDING) NATURAL JOIN (SELECT STREAM id, port FROM ships)
!reshapes INSERT INTO o SELECT STREAM NULL, item, port
FROM orders OVER (RANGE INTERVAL '1' HOUR PRECEDING) NATURAL LEFT JOIN (SELECT STREAM id, port FROM ships)
!reshapes INSERT INTO o SELECT STREAM NULL, item, port
FROM orders OVER (RANGE INTERVAL '1' HOUR PRECEDING) JOIN (SELECT STREAM id, port FROM ships) ON item = port

# With FOLLOWING a pair has the other side's time, so the output's time is held back by the frame.
!pump INSERT INTO o SELECT STREAM CAST(ROWTIME AS TIME), item, port
FROM orders LEFT JOIN ships OVER (RANGE INTERVAL '1' HOUR FOLLOWING) USING (id)
!in orders
2026-01-01 10:00:00 | 1 | a
2026-01-01 10:05:00 | 2 | b
!watermark 2026-01-01 10:50:00
!promises 2026-01-01 09:50:00
!in ships
2026-01-01 11:00:00 | 1 | x
2026-01-01 11:05:01 | 2 | y
!watermark 2026-01-01 11:06:00
!out
10:00:00 | a | x
11:05:00 | b | NULL

# A frame may end before the current row. A CROSS JOIN needs no keys.
!pump INSERT INTO o SELECT STREAM CAST(ships.ROWTIME AS TIME), item, port
FROM orders CROSS JOIN ships OVER (RANGE BETWEEN INTERVAL '60' MINUTE PRECEDING AND INTERVAL '30' MINUTE PRECEDING)
!in ships
2026-01-01 09:00:00 | 7 | x
2026-01-01 09:30:00 | 8 | y
2026-01-01 09:30:01 | 9 | z
!in orders
2026-01-01 10:00:00 | 1 | a
!out
09:00:00 | a | x
09:30:00 | a | y

# Bounds in ON, on ROWTIME or on the column that gives it, do what OVER does.
!pump INSERT INTO o SELECT STREAM CAST(ROWTIME AS TIME), item, port FROM ships b RIGHT JOIN orders a
ON a.id = b.id AND b.ROWTIME BETWEEN a.ROWTIME - INTERVAL '5' SECOND AND a.ts + INTERVAL '1' MINUTE
!in orders
2026-01-01 10:00:00 | 1 | a
2026-01-01 10:00:01 | 2 | b
!in ships
2026-01-01 09:59:55 | 1 | x
2026-01-01 09:59:55 | 2 | y
2026-01-01 10:01:00 | 1 | z
!watermark 2026-01-01 10:02:00
!out
10:00:00 | a | x
10:01:00 | a | z
10:01:01 | b | NULL

# So do those in the WHERE of a comma join. The third stream is bound to the first, not to the first join's own time.
!pump INSERT INTO o SELECT STREAM CAST(ROWTIME AS TIME), item, port || total FROM orders a, ships b, bills c
WHERE a.id = b.id AND b.ts >= a.ts AND b.ts < a.ts + INTERVAL '10' MINUTE
AND c.id = a.id AND c.ts BETWEEN a.ts AND a.ts + INTERVAL '1' MINUTE
!in orders
2026-01-01 10:00:00 | 1 | a
!in bills
2026-01-01 10:00:30 | 1 | 5
2026-01-01 10:01:30 | 1 | 6
!watermark 2026-01-01 10:08:00
!in ships
2026-01-01 10:09:00 | 1 | x
2026-01-01 10:10:00 | 1 | y
!out
10:09:00 | a | x5

# A stream may be joined to itself, and the result grouped: no outer row is late for the window.
!stream counts at TIME, n BIGINT, matched BIGINT
!pump INSERT INTO counts SELECT STREAM CAST(FLOOR(ROWTIME TO MINUTE) AS TIME), COUNT(*), COUNT(b.id)
FROM orders OVER (RANGE INTERVAL '30' SECOND PRECEDING) a LEFT JOIN orders b ON b.id = a.id + 1
GROUP BY FLOOR(ROWTIME TO MINUTE)
!in orders
2026-01-01 10:00:00 | 1 | a
2026-01-01 10:00:20 | 2 | b
2026-01-01 10:00:55 | 3 | c
!watermark 2026-01-01 10:02:00
!out
10:00:00 | 2 | 1
10:01:00 | 1 | 0

# USING gives its column once and first. Keys are equal by value, whatever their types.
!stream l code CHAR(3), price DECIMAL(5,1), tags VARCHAR ARRAY
!stream r price DECIMAL(6,2), code VARCHAR, n INT
!stream wide price DECIMAL(6,2), code VARCHAR, tag VARCHAR, n INT
!pump INSERT INTO wide SELECT STREAM price, TRIM(code), tags[2], n FROM (SELECT STREAM * FROM l FULL JOIN r USING (price, code))
!in l
ab | 1.5 | ["p","q"]
cd | 2 | NULL
!in r
1.50 | ab | 1
2.01 | cd | 2
!watermark end
!out
1.50 | ab | q | 1
2.00 | cd | NULL | NULL
2.01 | cd | NULL | 2

# A pair that fails the condition is a bad row, and its rows do not pass for unmatched.
!pump INSERT INTO o SELECT STREAM NULL, item, NULL FROM orders a LEFT JOIN bills b ON a.id = b.id AND 10 / total > 1
!in orders
2026-01-01 10:00:00 | 1 | a
!in bills
2026-01-01 10:00:00 | 1 | 0
!bad
EXPRESSION the condition
!watermark end
!out

!refuse
INSERT INTO o SELECT STREAM NULL, item, port FROM orders a JOIN ships b ON b.ROWTIME > a.ROWTIME => 1:60 the join compares times, but only rows with equal ROWTIME would meet; …OVER (RANGE INTERVAL '1' HOUR PRECEDING)…
INSERT INTO o SELECT STREAM NULL, item, port FROM orders a JOIN ships b ON FLOOR(b.ts TO HOUR) = FLOOR(a.ts TO HOUR) => … the join compares times…
INSERT INTO o SELECT STREAM NULL, item, port FROM orders a LEFT JOIN ships b USING (id) WHERE b.ts BETWEEN a.ts AND a.ts + INTERVAL '1' HOUR => … the join compares times…
INSERT INTO o SELECT STREAM NULL, item, port FROM orders a JOIN ships b ON b.ts BETWEEN a.ts + INTERVAL '1' HOUR AND a.ts => … no two rows can meet these bounds…
INSERT INTO o SELECT STREAM NULL, item, port FROM orders OVER (RANGE UNBOUNDED PRECEDING) JOIN ships USING (id) => … a join would hold every row for ever…
INSERT INTO o SELECT STREAM NULL, item, port FROM orders OVER (RANGE INTERVAL '1' MONTH PRECEDING) JOIN ships USING (id) => … expected an INTERVAL of days or less…
INSERT INTO o SELECT STREAM NULL, item, port FROM orders OVER w JOIN ships USING (id) => … no window w…
INSERT INTO o SELECT STREAM NULL, item, NULL FROM orders OVER (ROWS 1 PRECEDING) => … OVER in FROM says how long rows wait for a JOIN…
INSERT INTO o SELECT STREAM NULL, item, port FROM orders JOIN ships USING (item) => … no column item in ships…
INSERT INTO o SELECT STREAM NULL, item, port FROM orders JOIN ships ON id = 1 => … id is in more than one input; write orders.id or ships.id
