!eval
JSON_VALUE('{"a": {"x": [1], "b": "é\n"}}', 'lax $.a.b') = 'é' || CHR(10) => BOOLEAN [TRUE]
JSON_VALUE('{"unit price": 1e2}', '$[''unit price'']') => VARCHAR [1e2]
JSON_VALUE('[[1], {"a.b": true}]', '$[1]."a.b"') => VARCHAR [true]
JSON_VALUE('"x"', '$') => VARCHAR [x]
JSON_VALUE('{"a": null}', '$.a') => VARCHAR [NULL]
JSON_VALUE('{"a": [1]}', '$.a') => VARCHAR [NULL]
JSON_VALUE('[1]', '$[1]') => VARCHAR [NULL]
JSON_VALUE('[1', '$[5]') => VARCHAR [NULL]
JSON_VALUE('', '$') => VARCHAR [NULL]
JSON_VALUE(REPEAT('[', 60000), '$[1]') => VARCHAR [NULL]
JSON_QUERY(SUBSTR('xx{"é": 1, "a": {"b": [1, "]"]} }', 3), '$.a') => VARCHAR [{"b": [1, "]"]}]
JSON_QUERY(' [1] ', '$') => VARCHAR [[1]]
JSON_QUERY('{"a": 1}', '$.a') => VARCHAR [NULL]
JSON_QUERY('{"a": [1', '$.a') => VARCHAR [NULL]
JSON_EXISTS('{"a": 1}', '$.a.b') => BOOLEAN [FALSE]
JSON_VALUE('{}', '$.a[*]') => refused not a valid JSON path…
JSON_VALUE('{}', '$.a' RETURNING INTEGER) => refused JSON_VALUE takes only a text and a path…
JSON_VALUE('{}', '$.a' ERROR ON EMPTY) => refused …
JSON_QUERY('{}', '$.a' WITH ARRAY WRAPPER) => refused …
JSON_EXISTS('{}', '$.a' TRUE ON ERROR) => refused …
