!stream log ts TIMESTAMP, line VARCHAR
!stream hits host VARCHAR, seen TIMESTAMP, request VARCHAR, status INT, size VARCHAR
!pump INSERT INTO hits
SELECT STREAM t.r.COLUMN1, CHAR_TO_TIMESTAMP('[dd/MMM/yyyy:HH:mm:ss Z]', t.r.COLUMN4), t.r.COLUMN5, CAST(t.r.COLUMN6 AS INT), t.r.COLUMN7
FROM (SELECT STREAM W3C_LOG_PARSE(line, 'COMMON') FROM log) AS t(r)
!in
2026-01-01 | 192.0.2.1 - ann [24/May/2004:22:01:02 -0700] "GET /a HTTP/1.1" 304 -
2026-01-01 | 192.0.2.2 - - [24/May/2004:22:01:03 +0000] "GET /\" é" 200 17 "-" "curl/8"
2026-01-01 | not a log line
!out
192.0.2.1 | 2004-05-25 05:01:02 | GET /a HTTP/1.1 | 304 | -
192.0.2.2 | 2004-05-24 22:01:03 | GET /\" é | 200 | 17
NULL | NULL | NULL | NULL | NULL

!eval
W3C_LOG_PARSE('::1 - - [24/May/2004:22:01:02 -0700] "GET /" 200 7', 'COMMON').COLUMN4 => VARCHAR [[24/May/2004:22:01:02 -0700]]
W3C_LOG_PARSE('shop ::1 - - [1 2] "GET /" 200 7', 'COMMON WITH VHOST').COLUMN8 => VARCHAR [7]
W3C_LOG_PARSE('::1 - - [1 2] "GET /" 200 7 "" "Mozilla/5.0 (X11)"', 'NCSA EXTENDED').COLUMN9 => VARCHAR [Mozilla/5.0 (X11)]
W3C_LOG_PARSE('http://example.com/ -> /a', 'REFERER').COLUMN2 => VARCHAR [/a]
W3C_LOG_PARSE('Mozilla/5.0 (X11)', 'AGENT').COLUMN1 => VARCHAR [Mozilla/5.0 (X11)]
W3C_LOG_PARSE('192.0.2.1, -, 03/20/01, 7:55:20, W3SVC2, WEB, 192.0.2.9, 45, 163, 3223, 200, 0, GET, /a.gif, -,', 'IIS').COLUMN14 => VARCHAR [/a.gif]
W3C_LOG_PARSE('<5%> /a?b=1 x', '<%D%%> %U%q %{Host}i').COLUMN2 => VARCHAR [/a?b=1]
W3C_LOG_PARSE('x', 'COMBO').COLUMN1 => refused a log format is AGENT, COMMON, …
W3C_LOG_PARSE('x', LOWER('%h')).COLUMN1 => refused the format must be quoted text or a variable

!eval
REGEX_LOG_PARSE('id=7;', '(\w+)=(\d+)(x)?').COLUMN1 => VARCHAR [id]
REGEX_LOG_PARSE('id=7;', '(\w+)=(\d+)(x)?').COLUMN3 => VARCHAR [NULL]
REGEX_LOG_PARSE('none', '(\d)') IS NULL => BOOLEAN [TRUE]
REGEX_LOG_PARSE('id=7', '(\w+)=(\d+)', 'k, v').v => VARCHAR [7]
REGEX_LOG_PARSE('id=7', '(\w+)=(\d+)', 'k TYPE CHAR(3), v TYPE DECIMAL(4,1)').v => DECIMAL(4,1) [7.0]
REGEX_LOG_PARSE('id=7', '(\w+)=(\d+)', 'k').k => refused name each of the 2 groups…
REGEX_LOG_PARSE('a', 'a').COLUMN1 => refused the regular expression has no group…
FAST_REGEX_LOG_PARSER('a1 b2', '([a-z])(\d)').COLUMN2 => VARCHAR [1]

!eval
VARIABLE_COLUMN_LOG_PARSE('a::::c', 4, '::').COLUMN2 => VARCHAR []
VARIABLE_COLUMN_LOG_PARSE('a::::c', 4, '::').COLUMN3 => VARCHAR [c]
VARIABLE_COLUMN_LOG_PARSE('a::::c', 4, '::').COLUMN4 => VARCHAR [NULL]
VARIABLE_COLUMN_LOG_PARSE('a\,b', 2, ',', '\').COLUMN1 => VARCHAR [a,b]
VARIABLE_COLUMN_LOG_PARSE('"a,""b""",c', 2, ',', NULL, '"').COLUMN1 => VARCHAR [a,"b"]
VARIABLE_COLUMN_LOG_PARSE('"a,""b""",c', 2, ',', NULL, '"').COLUMN2 => VARCHAR [c]
VARIABLE_COLUMN_LOG_PARSE('«a b» c', 2, ' ', '', '«»').COLUMN1 => VARCHAR [a b]
VARIABLE_COLUMN_LOG_PARSE('x, ', 'A TYPE VARCHAR(16) NOT NULL, B TYPE INT', ',').B => INTEGER [NULL]
VARIABLE_COLUMN_LOG_PARSE('x', 'A TYPE VARCHAR(16), B TYPE INT NOT NULL', ',').A => bad the value is NULL, but B is NOT NULL
VARIABLE_COLUMN_LOG_PARSE('long', 'A TYPE VARCHAR(3)', ',').A => bad in the field A, a value of 4 characters is too long…
VARIABLE_COLUMN_LOG_PARSE('x', 'A TYPE INTGER', ',').A => refused in the column A, no type INTGER; did you mean INTEGER?
VARIABLE_COLUMN_LOG_PARSE('x', 2000000000, ',').COLUMN1 => refused a log parser gives from 1 to 500 fields
VARIABLE_COLUMN_LOG_PARSE('x', 500, ',').COLUMN500 => VARCHAR [NULL]

!eval
FIXED_COLUMN_LOG_PARSE('é  42x', 'A TYPE INT START 1 FOR 4').A => INTEGER [42]
FIXED_COLUMN_LOG_PARSE('abcdef', 'A TYPE VARCHAR(9) START 0, B TYPE VARCHAR(9) START 2').A => VARCHAR(9) [ab]
FIXED_COLUMN_LOG_PARSE('ab', 'A TYPE VARCHAR(9) START 5').A => VARCHAR(9) [NULL]
FIXED_COLUMN_LOG_PARSE('>07 Mar, 2026', 'D TYPE DATE ''dd MMM, yyyy'' START 1').D => DATE [2026-03-07]
FIXED_COLUMN_LOG_PARSE('20260307 1345', 'T TYPE TIMESTAMP yyyyMMdd HHmm NOT NULL START 0 FOR 13').T => TIMESTAMP [2026-03-07 13:45:00]
FIXED_COLUMN_LOG_PARSE('1', 'A TYPE INT').A => refused the column A needs a START, counted from 0

# A syslog date takes its year from ROWTIME.
!stream events seen TIMESTAMP, rest VARCHAR
!pump INSERT INTO events SELECT STREAM t.r.COLUMN1, t.r.COLUMN2 FROM (SELECT STREAM SYS_LOG_PARSE(line) AS r FROM log) AS t
!in
2027-01-01 | Dec 31 23:59:58 web1 sshd[7]: up
2027-01-01 | <34>Jan  1 00:00:02 web1 su: é
2027-01-01 | <34>1 2003-10-11T22:14:15.003+01:00 web1 su
2027-01-01 | Foo 31 23:59:58 web1
!out
2026-12-31 23:59:58 | web1 sshd[7]: up
2027-01-01 00:00:02 | web1 su: é
2003-10-11 21:14:15.003 | web1 su
NULL | NULL

# A parse that several fields share is still made only for the rows that need it.
!stream pairs a INT, b INT
!pump INSERT INTO pairs SELECT STREAM CASE WHEN ok THEN t.r.a END, CASE WHEN ok THEN t.r.b END
FROM (SELECT STREAM line LIKE '%,%' AS ok, VARIABLE_COLUMN_LOG_PARSE(line, 'a TYPE INT, b TYPE INT', ',') AS r FROM log) AS t
!in
2026-01-01 | 1,2
2026-01-01 | junk
2026-01-01 | 3,x
2026-01-01 | 5,6
!bad
EXPRESSION a =
!out
1 | 2
NULL | NULL
5 | 6
