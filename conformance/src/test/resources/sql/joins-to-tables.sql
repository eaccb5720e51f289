# Joins to tables and VALUES, and IN and EXISTS over them.
!stream orders ts TIMESTAMP, id INT, country VARCHAR
!table countries country VARCHAR, name VARCHAR, region INT
!table regions region INT, title VARCHAR
!stream o id INT, name VARCHAR
!stream timed at TIME, n BIGINT

# Rows keep their order and are never late. A table that is read again takes effect at once.
!pump INSERT INTO o SELECT STREAM id, name FROM orders LEFT JOIN countries USING (country)
!in countries
NO | Norway | 1
NO | Norge | 1
SE | Sweden | 2
!watermark 2026-01-01 12:00:00
!in orders
2026-01-01 10:00:00 | 1 | DK
2026-01-01 10:00:00 | 2 | NO
2026-01-01 10:00:00 | 3 | NULL
2026-01-01 10:00:00 | 4 | SE
!ordered
1 | NULL
2 | Norway
2 | Norge
3 | NULL
4 | Sweden
!promises 2026-01-01 12:00:00
!shape
!in countries
DK | Denmark | NULL
!in regions
1 | west
!in orders
2026-01-01 10:00:00 | 5 | DK
!out
5 | Denmark

# The table may come first, and be a subquery or a join of tables.
!pump INSERT INTO o SELECT STREAM id, t.label
FROM (SELECT country, name || ' ' || title AS label FROM countries JOIN regions USING (region) WHERE name <> 'Norge') t
RIGHT JOIN orders ON t.country = UPPER(orders.country) AND id > 1
!in orders
2026-01-01 10:00:00 | 1 | no
2026-01-01 10:00:00 | 2 | no
2026-01-01 10:00:00 | 3 | se
!ordered
1 | NULL
2 | Norway west
3 | NULL
!in regions
2 | east
!in orders
2026-01-01 10:00:00 | 4 | se
!out
4 | Sweden east

!pump INSERT INTO o SELECT STREAM id, size
FROM orders, (VALUES (0, 1.5, 'small'), (2, 9, 'large'), (3, 3, NULL)) AS v (low, high, size) WHERE id BETWEEN low AND high
!in orders
2026-01-01 10:00:00 | 1 | NO
2026-01-01 10:00:00 | 3 | NO
2026-01-01 10:00:00 | 10 | NO
!ordered
1 | small
3 | large
3 | NULL

# The stream's ROWTIME, and the column that gives it, still close windows.
!pump INSERT INTO timed SELECT STREAM CAST(FLOOR(s.ts TO MINUTE) AS TIME), SUM(region)
FROM countries c JOIN orders s ON s.country = c.country GROUP BY FLOOR(s.ts TO MINUTE)
!in orders
2026-01-01 10:00:10 | 1 | NO
2026-01-01 10:00:20 | 2 | SE
2026-01-01 10:00:30 | 3 | FI
!watermark 2026-01-01 10:01:00
!out
10:00:00 | 4

!pump INSERT INTO o SELECT STREAM id, 'in' FROM orders WHERE country IN (SELECT country FROM countries WHERE region = 1)
UNION ALL SELECT STREAM id, 'not in' FROM orders WHERE id > 0 AND country NOT IN (SELECT country FROM countries)
UNION ALL SELECT STREAM id, 'not in NULL' FROM orders WHERE id NOT IN (SELECT region FROM countries)
UNION ALL SELECT STREAM id, 'not in none' FROM orders WHERE country NOT IN (SELECT name FROM countries WHERE region > 9)
UNION ALL SELECT STREAM id, 'values' FROM orders WHERE id IN (VALUES (2), (7))
UNION ALL SELECT STREAM id, 'not exists' FROM orders s WHERE NOT EXISTS (SELECT * FROM countries WHERE country = s.country)
!in orders
2026-01-01 10:00:00 | 1 | NO
2026-01-01 10:00:00 | 2 | FI
2026-01-01 10:00:00 | 3 | NULL
!out
1 | in
2 | not in
1 | not in none
2 | not in none
3 | not in none
2 | values
2 | not exists
3 | not exists

!pump INSERT INTO o SELECT STREAM id, country FROM orders s WHERE EXISTS (SELECT 1 FROM countries c WHERE c.country = s.country)
!in orders
2026-01-01 10:00:00 | 1 | NO
2026-01-01 10:00:00 | 2 | FI
!out
1 | NO

!refuse
INSERT INTO o SELECT region, name FROM countries => … a pump reads a stream…
INSERT INTO o VALUES (1, 'a') => … a pump reads a stream…
INSERT INTO o SELECT STREAM id, name FROM countries LEFT JOIN orders USING (country) => … a LEFT JOIN would give the rows of countries that nothing matches…
INSERT INTO o SELECT STREAM id, name FROM orders FULL JOIN countries USING (country) => … a FULL JOIN would give the rows of countries…
INSERT INTO o SELECT STREAM id, name FROM orders JOIN countries OVER (ROWS 1 PRECEDING) USING (country) => … countries is a table, whose rows all stay; remove its OVER
INSERT INTO o SELECT STREAM id, name FROM orders JOIN countries c ON c.ROWTIME > ts => … no column ROWTIME in countries…
INSERT INTO o SELECT STREAM id, NULL FROM orders, (VALUES (1, 2), (3)) => … this row has 1 values but the first has 2…
INSERT INTO o SELECT STREAM id, NULL FROM orders WHERE id IN (SELECT id FROM o) => … o is a stream, so IN and EXISTS would never know…
INSERT INTO o SELECT STREAM id, NULL FROM orders WHERE id IN (SELECT * FROM countries) => … after IN, select one column…
