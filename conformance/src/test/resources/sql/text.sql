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
COALESCE(CAST('a' AS CHAR(3)), CAST('b' AS CHAR(4))) => CHAR(4) [a   ]
COALESCE(CAST('a' AS CHAR(3)), 'none') = 'a' => BOOLEAN [TRUE]
CASE WHEN TRUE THEN CAST('a' AS CHAR(3)) ELSE 'none' END = 'a' => BOOLEAN [TRUE]
ARRAY_CONTAINS(ARRAY[CAST('a' AS CHAR(3)), 'b'], 'a') => BOOLEAN [TRUE]
MAP['a', 1][CAST('a' AS CHAR(3))] => INTEGER [1]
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

!eval
INITCAP('each FIRST  letter') => VARCHAR [Each First  Letter]
OVERLAY('12345' PLACING 'foo' FROM 1) => VARCHAR [foo45]
OVERLAY('12345' PLACING 'foo' FROM 9) => VARCHAR [12345foo]
OVERLAY('1é345' PLACING 'x' FROM 2 FOR 0) => VARCHAR [1xé345]
OVERLAY('12345' PLACING 'foo' FROM 1 FOR -1) => bad OVERLAY needs…
SUBSTRING('123456789', 3, 4) => VARCHAR [3456]
SUBSTRING('123456789' FROM 8 FOR 4) => VARCHAR [89]
SUBSTRING('123456789' FROM 17 FOR 4) => VARCHAR []
SUBSTRING('123456789', 17, 4) => VARCHAR [NULL]
SUBSTRING('123456789', 9) => VARCHAR [9]
SUBSTRING('123', 1, -1) => bad the length for SUBSTRING is negative
TO_HEX(SUBSTRING(CAST(X'0A0B0C' AS BINARY(4)) FROM 0 FOR 3)) => VARCHAR [0a0b]
TO_HEX(SUBSTRING(X'0A0B', 3)) => VARCHAR [NULL]
1 || 2.0 || TRUE || DATE '2026-01-01' => VARCHAR [12.0TRUE2026-01-01]
CONCAT('a', NULL) => VARCHAR [NULL]
CONCAT(1) = '1' => BOOLEAN [TRUE]
'ÉCU' ILIKE 'éc_' => BOOLEAN [TRUE]
REPLACE('aaa', 'aa', 'b') => VARCHAR [ba]
REPLACE('abc', '', 'x') => VARCHAR [abc]
LEFT('éab', 2) || RIGHT('aé', 1) || LEFT('a', -1) || RIGHT('a', 9223372036854775807) => VARCHAR [éaéa]
LPAD('é', 4, 'ñx') => VARCHAR [ñxñé]
LPAD('abc', 2, '0') => VARCHAR [ab]
LPAD('abc', -1) => bad padding needs…
ENDS_WITH('a', 'ba') OR STARTS_WITH('a', 'ab') => BOOLEAN [FALSE]
CARDINALITY(SPLIT(',a,', ',')) => INTEGER [3]
SPLIT_PART('a::b::c', '::', 2) => VARCHAR [b]
SPLIT_PART('a,b', ',', 3) || SPLIT_PART('a,b', ',', -3) => VARCHAR []
SPLIT_PART('a,b', ',', 0) => bad SPLIT_PART counts its pieces from 1
CHR(55296) => bad 55296 is not the code point of a character

# No argument makes a result huge.
!eval
CHAR_LENGTH(RPAD('a', 65000, 'b')) => INTEGER [65000]
LPAD('a', 2000000000) => bad the result would be over 65540 bytes long
REPEAT('ab', 9223372036854775807) => bad the result would be over…
REPEAT('', 9223372036854775807) => VARCHAR []
REPLACE(REPEAT('a', 60000), 'a', REPEAT('b', 60000)) => bad the result would be over…
REGEX_REPLACE(REPEAT('a', 60000), '.+', REPEAT('$0', 30000)) => bad the result would be over…
ARRAY_JOIN(SPLIT(REPEAT(',', 60000), ','), REPEAT('b', 60000)) => bad the result would be over…

!eval
MD5('') => VARCHAR [d41d8cd98f00b204e9800998ecf8427e]
SHA256(X'616263') => VARCHAR [ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad]
MD5(NULL) => VARCHAR [NULL]
TO_HEX(FROM_BASE64('-_8=')) => VARCHAR [fbff]
FROM_HEX('abc') = X'00' => bad 'abc' is not pairs of hex digits
FROM_BASE64('!') = X'00' => bad '!' is not Base64
VARBINARY_TO_VARCHAR(X'FF') => bad the bytes are not valid UTF-8

# POSITION takes any expressions.
!eval
POSITION('b' || LOWER('C') IN 'abcbc') => INTEGER [2]
POSITION((CASE WHEN 1 IN (1) THEN 'c' END) IN 'ab' || 'cbc' FROM 2 + 2) => INTEGER [5]
POSITION('x' IN 'abc') => INTEGER [0]
CHARACTER_LENGTH(TRIM(BOTH 'x' FROM 'xxaxbx')) => INTEGER [3]
