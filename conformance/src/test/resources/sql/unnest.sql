!stream s id INT, tags VARCHAR ARRAY, sizes MAP<VARCHAR, INT>, lines ROW(sku VARCHAR, parts INT ARRAY) ARRAY
!stream o id INT, text VARCHAR, n INT

!pump INSERT INTO o SELECT STREAM id, t.tag, t.place FROM s CROSS JOIN UNNEST(s.tags) WITH ORDINALITY AS t (tag, place)
!in
1 | ["a",null,"c"] | NULL | NULL
2 | [] | NULL | NULL
3 | NULL | NULL | NULL
!ordered
1 | a | 1
1 | NULL | 2
1 | c | 3

# LEFT JOIN keeps a row that has no entry, or none that ON accepts.
!pump INSERT INTO o SELECT STREAM id, k, v FROM s LEFT JOIN UNNEST(sizes) AS m (k, v) ON v > id
!in
1 | NULL | {"a":1,"b":2,"c":3} | NULL
2 | NULL | {"a":1} | NULL
3 | NULL | NULL | NULL
!ordered
1 | b | 2
1 | c | 3
2 | NULL | NULL
3 | NULL | NULL

# The fields of a ROW become columns, and an alias with no list names a plain element.
!pump INSERT INTO o SELECT STREAM id, line.sku, part FROM s, UNNEST(lines) AS line, UNNEST(line.parts) AS part WHERE part > 1
!in
1 | NULL | NULL | [{"sku":"a","parts":[1,2]},{"sku":"b","parts":[3,4]},null]
!ordered
1 | a | 2
1 | b | 3
1 | b | 4

# One name for a ROW keeps it whole.
!pump INSERT INTO o SELECT STREAM id, t.line.sku, CARDINALITY(t.line.parts) FROM s, UNNEST(lines) AS t (line)
!in
1 | NULL | NULL | [{"sku":"a","parts":[1,2]}]
!out
1 | a | 2

!refuse
INSERT INTO o SELECT STREAM id, NULL, NULL FROM s, UNNEST(id) => … UNNEST needs an ARRAY or a MAP, not INTEGER
INSERT INTO o SELECT STREAM id, NULL, NULL FROM s, UNNEST(sizes) AS m (k) => … there are 1 names for 2 columns…
INSERT INTO o SELECT STREAM id, NULL, NULL FROM s RIGHT JOIN UNNEST(tags) ON TRUE => … write CROSS JOIN UNNEST…
