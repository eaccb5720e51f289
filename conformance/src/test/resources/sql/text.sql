!eval
UPPER('straße') || LOWER('AB') || 1.50 => VARCHAR [STRASSEab1.50]
CHAR_LENGTH('né😀') => INTEGER [3]
SUBSTRING('123456789' FROM -1 FOR 4) => VARCHAR [12]
SUBSTRING('12é456789', 3, 4) => VARCHAR [é456]
SUBSTRING('12' FROM 8) => VARCHAR []
POSITION('b' IN 'éab') => INTEGER [3]
TRIM('  a b ') => VARCHAR [a b]
TRIM(TRAILING 'é' FROM 'éaéé') => VARCHAR [éa]
CAST('abcdef' AS VARCHAR(3)) => VARCHAR(3) [abc]
CAST('a' AS CHAR(3)) => CHAR(3) [a  ]
CAST('a' AS CHAR(3)) = 'a' => BOOLEAN [TRUE]
'a ' = 'a' => BOOLEAN [FALSE]
CAST(1234 AS VARCHAR(3)) => bad …
'aébcbd' LIKE 'a_%b_' => BOOLEAN [TRUE]
'abc' NOT LIKE 'A%' => BOOLEAN [TRUE]
'50x' LIKE '50!%' ESCAPE '!' => BOOLEAN [FALSE]
'50%' LIKE '50!%' ESCAPE '!' => BOOLEAN [TRUE]
'"); it''s \u000a' => VARCHAR ["); it's \u000a]
X'3F' || X'00' = X'3F00' => BOOLEAN [TRUE]
UPPR('a') => refused the function UPPR is not supported; did you mean UPPER?
UPPER(1) => refused cannot call UPPER(INTEGER); use UPPER(VARCHAR)
