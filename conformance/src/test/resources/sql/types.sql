!columns
value int not null, Count DEC(10,2), "a b" varchar, /* note */ user NUMERIC -- end => value INTEGER NOT NULL, Count DECIMAL(10,2), a b VARCHAR, user DECIMAL(38,0)
timestamp TIMESTAMP(9), year DOUBLE PRECISION, c CHARACTER VARYING(3), => timestamp TIMESTAMP(9), year DOUBLE, c VARCHAR(3)
a INT ARRAY, m MAP<VARCHAR, ARRAY<ROW(x INT NOT NULL)>>, r ROW<d DATE> => a ARRAY<INTEGER>, m MAP<VARCHAR, ARRAY<ROW(x INTEGER NOT NULL)>>, r ROW(d DATE)
a DECIMAL(39,0) => 1:11 the precision of DECIMAL must be from 1 to 38, not 39
a VARCHR => 1:3 no type VARCHR; did you mean VARCHAR?
a INT b INT => 1:7 expected a comma but found b
a INT, a INT => 1:8 there are two columns named a; rename one

!eval
ARRAY[1, NULL, 2.5][3] => DECIMAL(11,1) [2.5]
ARRAY['a'][2] => VARCHAR [NULL]
MAP['a', 1, 'b', 2]['b'] => INTEGER [2]
CARDINALITY(ARRAY[ARRAY[1], ARRAY[2, 3]][2]) => INTEGER [2]
CAST(ARRAY[ROW('7', 'x')] AS ARRAY<ROW(n INT, s VARCHAR)>)[1].N => INTEGER [7]
CAST(ROW(NULL) AS ROW(n INT NOT NULL)).n => bad the value is NULL, but n is NOT NULL
(ARRAY[1] || ARRAY[2.5, NULL])[2] => DECIMAL(11,1) [2.5]
ARRAY_POSITION(ARRAY[NULL, 'b', 'b'], 'b') => INTEGER [2]
ARRAY_CONTAINS(ARRAY[1, 2], 1.5) => BOOLEAN [FALSE]
ARRAY_CONTAINS(ARRAY[1, 2], NULL) => BOOLEAN [NULL]
MAP_KEYS(ARRAY[1]) => refused MAP_KEYS needs a MAP, not ARRAY<INTEGER>
ROW(1).UPPER('a') => refused expected the name of a field after the dot
CAST(1 AS VARCHAR.id) => refused expected ) but found .
