!stream events ts TIMESTAMP, event VARCHAR, change INT, input INT, first INT, last INT, session INT, start INT, leads INT, end INT
!stream t a VARCHAR, b BIGINT

# What real scripts write: everyday words as names, aliases without AS, a blank before a bracket, LOCALDB, no STREAM.
!pump INSERT INTO LOCALDB.test.t
      SELECT value, count FROM (
        SELECT STREAM "ROWTIME", UPPER (e.event) || u&'\00e9' || U&'!0041' UESCAPE '!' value, -- a comment
               change + input + first + last + session + start + leads + CASE WHEN leads > 0 THEN e.r.COLUMN1 END /* another */ count
        FROM (SELECT *, CAST(ROW(end) AS ROW(COLUMN1 INT)) r FROM "LOCALDB"."test".events) e) rows;
!in   2026-01-01 | go | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8
!out  GOéA | 36

!pump INSERT INTO t SELECT STREAM LOCALDB.test.events.event, last FROM test.events
!reads event, last

# WITH in a subquery and in another WITH; an inner name hides an outer one, and a stream's.
!pump INSERT INTO t
      (WITH events AS (SELECT STREAM event, change * 10 AS n FROM events),
            more (e, n) AS (WITH one AS (SELECT * FROM events) SELECT event, n + 1 FROM one)
       SELECT * FROM (WITH events AS (SELECT e, n + 1 FROM more) SELECT * FROM ((SELECT * FROM events))))
!in   2026-01-01 | go | 1 | 2 | 3 | 4 | 5 | 6 | 7 | NULL
!out  go | 12

# A quoted name holds anything, and an item with no name is numbered from 0.
!pump INSERT INTO t SELECT STREAM ALL "say ""é""", "EXPR$1" + EXPR$2
      FROM (SELECT STREAM event || ' it''s' AS "say ""é""", -first, 10 FROM events)
!in   2026-01-01 | go | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8
!out  go it's | 7

# After AS, a keyword is a name.
!pump INSERT INTO t SELECT STREAM event AS case, last AS distinct FROM events AS values
!reads event, last

!refuse
INSERT INTO t SELECT event case, 1 FROM events => 1:28 syntax error at case; if case is a name, write it in double quotes…
INSERT INTO t WITH unused AS (SELECT nothing FROM events) SELECT event, 1 FROM events => 1:38 no column nothing in events…
INSERT INTO t WITH RECURSIVE w AS (SELECT * FROM w) SELECT * FROM w => … WITH RECURSIVE is not supported
INSERT INTO t SELECT event, 1 FROM other.test.events => … a stream's name has at most two parts…
INSERT INTO t SELECT event, 1 FROM events UNION SELECT event, 1 FROM events => 1:43 UNION would remember every row for ever; write UNION ALL
INSERT INTO t SELECT event, 1 FROM events EXCEPT SELECT event, 1 FROM events => 1:43 EXCEPT is not supported
INSERT INTO t SELECT event, 1 FROM events a JOIN events b WHERE TRUE => 1:59 expected ON or USING but found WHERE
INSERT INTO t SELECT event, 1 FROM f(CURSOR(SELECT * FROM events)) => 1:36 write a table function as TABLE(…
INSERT INTO t SELECT event, 1 FROM events WINDOW w AS (ROWS 1 PRECEDING), W AS (ROWS 2 PRECEDING) => … two windows are called W…
INSERT INTO t SELECT * FROM (SELECT event FROM events) AS e (a, b) => … there are 2 names for 1 columns…
