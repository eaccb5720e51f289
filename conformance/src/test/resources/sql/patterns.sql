!eval
'abc' SIMILAR TO 'a' => BOOLEAN [FALSE]
'abc' SIMILAR TO '%(b|d)%' => BOOLEAN [TRUE]
'abc' NOT SIMILAR TO 'a.c' => BOOLEAN [TRUE]
'b' SIMILAR TO 'a|b' => BOOLEAN [TRUE]
'a%é' SIMILAR TO '[[:LOWER:]]{1,2}!%_' ESCAPE '!' => BOOLEAN [TRUE]
'e' SIMILAR TO '[a-z^aeiou]' => BOOLEAN [FALSE]
'ab' SIMILAR TO LOWER('A_') => BOOLEAN [TRUE]
'a' SIMILAR TO NULL => BOOLEAN [NULL]
'a' SIMILAR TO '[a' => refused the SIMILAR pattern ends inside…
'a' SIMILAR TO '(a' => refused not a valid regular expression…
SUBSTRING('TECHNOLOGY' FROM 'O[A-Z]') => VARCHAR [OL]
SUBSTRING('TECHNOLOGY', 'X') => VARCHAR [NULL]
SUBSTRING('123456789' SIMILAR '23#"456#"78' ESCAPE '#') => VARCHAR [456]
SUBSTRING('foobar' FROM '%#"o%#"r' FOR '#') => VARCHAR [ooba]
SUBSTRING('foobar' SIMILAR '#"x#"' ESCAPE '#') => VARCHAR [NULL]
SUBSTRING('foobar' SIMILAR '%#"b_#"%' ESCAPE '#') => VARCHAR [ba]
SUBSTRING('foobar' SIMILAR '%x|b#"a#"' ESCAPE '#') => VARCHAR [a]
SUBSTRING(REPEAT('a', 60000) SIMILAR '%#"b#"%' ESCAPE '#') => VARCHAR [NULL]

!eval
REGEX_REPLACE('a1b2c3', '\d', '#', 1, 0) => VARCHAR [a#b#c#]
REGEX_REPLACE('a1b2c3', '\d', '#', 1, 2) => VARCHAR [a1b#c3]
REGEX_REPLACE('😀1é2', '\d', '#', 3, 0) => VARCHAR [😀1é#]
REGEX_REPLACE('a1', '\d|$', '#', 3, 0) => VARCHAR [a1]
REGEX_REPLACE('a1', '\d', '#', 0, 0) => bad REGEX_REPLACE needs…
REGEX_REPLACE('a1', '\d', '#', 1, -1) => bad REGEX_REPLACE needs…
REGEX_REPLACE('a1', '(\d)', '$2') => refused the regular expression has no such group…
REGEX_REPLACE('a1', '\d', 'US$') => refused in a replacement $1 is a group…
REGEX_REPLACE('a1', '\d', LOWER('$5')) => bad the replacement names no group…
REGEXP_EXTRACT('é=ü', '(x)?(.)=(.)', 3) => VARCHAR [ü]
REGEXP_EXTRACT('a=b', '(x)?(.)=(.)', 1) => VARCHAR [NULL]
REGEXP_EXTRACT('a', 'a', 1) => refused the regular expression has no such group…
REGEXP_LIKE('xABAB', '(?i)(?<=x)(ab)\1$') => BOOLEAN [TRUE]
REGEXP_LIKE('a|)', '^[]a][|(]\Q)\E') => BOOLEAN [TRUE]
REGEXP_LIKE('a', '(?x) a') => refused the flag x is not supported…

# No pattern hangs the pump, whether it backtracks over the text or over nothing.
!eval
REGEXP_LIKE(REPEAT('a', 60) || '!', '^(.*a){20}$') => bad the regular expression takes too many steps…
REGEXP_LIKE('x', '(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)\z') => bad the regular expression takes too many steps…
REGEXP_LIKE('x', REPEAT('^?', 60) || '\z') => bad the regular expression takes too many steps…
REGEXP_LIKE('x', 'a?' || REPEAT('{0,1}', 60) || '\z') => bad the regular expression takes too many steps…
REGEXP_LIKE('', '(?:(?:^{100000}){100000}){100000}') => bad the regular expression takes too many steps…
REGEXP_LIKE(REPEAT('a', 1500), '[a€]*b') => BOOLEAN [FALSE]
REGEXP_LIKE(REPEAT('a', 1500), '[a' || REPEAT('€', 640) || ']*b') => bad the regular expression takes too many steps…
REGEXP_LIKE(REPEAT('ab', 30000), '^(a|bb?)*$') => bad the regular expression repeats a group too often…

# A fault in a constant has its position, and shows no secret.
!stream lines line VARCHAR, pattern VARCHAR
!stream found part VARCHAR
!secret token (hunter2
!refuse
INSERT INTO found SELECT STREAM REGEXP_EXTRACT(line, 'a' || '(b') FROM lines => 1:54 not a valid regular expression: Unclosed group…
INSERT INTO found SELECT STREAM REGEXP_EXTRACT(line, $(token)) FROM lines => 1:54 the secret variable token is not valid here in REGEXP_EXTRACT

# A pattern may differ from row to row.
!pump INSERT INTO found SELECT STREAM REGEXP_EXTRACT(line, pattern) FROM lines
!in
ab12 | \d+
cd34 | \d+
ab12 | (
ab12 | [a-z]+
!bad
EXPRESSION part = REGEXP_EXTRACT(line, pattern): not a valid regular expression
!out
12
34
ab

# No search takes the product of two long lengths.
!eval
REPEAT('a', 60000) LIKE '%' || REPEAT('a', 100) || 'b' => BOOLEAN [FALSE]
REPEAT('a', 60000) LIKE REPEAT('%a', 30000) => BOOLEAN [TRUE]
REPEAT('a', 60000) LIKE '%' || REPEAT('_', 30000) || 'b' => bad the search takes too many steps…
POSITION(REPEAT('a', 30000) || 'b' IN REPEAT('a', 30100) || 'b') => INTEGER [101]
POSITION(REPEAT('a', 30000) || 'b' IN REPEAT('a', 60000)) => bad the search takes too many steps…
REPLACE(REPEAT('a', 60000), REPEAT('a', 30000) || 'b', '') => bad the search takes too many steps…
SPLIT_PART(REPEAT('a', 60000), REPEAT('a', 30000) || 'b', 2) => bad the search takes too many steps…
LTRIM(REPEAT('a', 60000) || 'z', REPEAT('b', 99) || 'a') => VARCHAR [z]
LTRIM(REPEAT('a', 60000), REPEAT('b', 30000) || 'a') => bad the search takes too many steps…
RTRIM(REPEAT('a', 60000), REPEAT('b', 30000) || 'a') => bad the search takes too many steps…
VARIABLE_COLUMN_LOG_PARSE(REPEAT('a', 60000), 2, REPEAT('a', 30000) || 'b').COLUMN2 => bad the search takes too many steps…
