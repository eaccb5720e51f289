!eval
7 / 2 => INTEGER [3]
-7 / 2 => INTEGER [-3]
MOD(-7, 2) => INTEGER [-1]
1 / 0 => bad division by zero
1e0 / 0 => bad division by zero
2147483647 + 1 => bad the value is out of range for INTEGER
2147483648 + 1 => BIGINT [2147483649]
-9223372036854775807 - 1 => BIGINT [-9223372036854775808]
(-9223372036854775807 - 1) / -1 => bad the value is out of range for BIGINT
ABS(-9223372036854775807 - 1) => bad the value is out of range for BIGINT
1.25 * 0.2 => DECIMAL(4,3) [0.250]
2.0 / 3 => DECIMAL(7,6) [0.666667]
FLOOR(-1.5) => DECIMAL(2,0) [-2]
CEIL(9.01) => DECIMAL(2,0) [10]
1e308 * 10 => bad the value is out of range for DOUBLE
1 + NULL => INTEGER [NULL]
POWER(2, 10) => DOUBLE [1024.0]
SQRT(-1) => bad the result is not a finite number
LOG10(1000) + LN(EXP(0)) => DOUBLE [3.0]
CAST(2.5 AS INT) => INTEGER [3]
CAST(-2.5e0 AS INT) => INTEGER [-3]
CAST(1.005e0 AS DECIMAL(3,2)) => DECIMAL(3,2) [1.01]
CAST(128 AS TINYINT) => bad the value is out of range for TINYINT
CAST('12.5' AS INT) => INTEGER [13]
'a' + 1 => refused cannot add VARCHAR and INTEGER…
CAST(1 AS TIMESTAMP) => refused cannot CAST INTEGER to TIMESTAMP; TO_TIMESTAMP…

# Rounding
!eval
ROUND(2.5) => DECIMAL(2,0) [3]
ROUND(-2.5) => DECIMAL(2,0) [-3]
ROUND(9.995, 2) => DECIMAL(4,2) [10.00]
ROUND(1.5, 4) => DECIMAL(3,1) [1.5]
ROUND(1.25, 2 - 1) => DECIMAL(4,2) [1.30]
ROUND(1250, -2) => INTEGER [1300]
ROUND(7, -9223372036854775807) => INTEGER [0]
ROUND(2147483647, -1) => bad the value is out of range for INTEGER
ROUND(12345678901234567890123.455, 2) => DECIMAL(26,2) [12345678901234567890123.46]
ROUND(1.005e0, 2) => DOUBLE [1.01]
ROUND(-0.4e0) => DOUBLE [0.0]
ROUND(1234.5e0, -2) => DOUBLE [1200.0]
ROUND(1.5e0, 1000000) => DOUBLE [1.5]
ROUND(CAST(1.005 AS REAL), 2) => REAL [1.01]
ROUND(1.5, NULL) => DECIMAL(3,1) [NULL]
ROUND('1') => refused ROUND takes a number…
TRUNCATE(-1.99, 1) => DECIMAL(3,1) [-1.9]
TRUNCATE(0.29e0, 2) => DOUBLE [0.29]
TRUNC(-1.99e0) => DOUBLE [-1.0]
STEP(23 BY 5) => INTEGER [20]
STEP(-23 BY 5) => INTEGER [-20]
STEP(CAST(23 AS SMALLINT) BY 5) => SMALLINT [20]
STEP(23 BY 0) => refused the size of a STEP must be positive
STEP(2.5 BY 1) => refused write STEP(integer BY integer)…

!eval
(29 + 32 + 50 + 43) / 4 => INTEGER [38]
LOG(2, 1024) + LOG(1) => DOUBLE [10.0]
LOG(1, 5) => bad the result is not a finite number
ASIN(2) => bad the result is not a finite number
SIGN(0) + SIGN(12345678901234567890123) => INTEGER [1]
LEAST(3, 1e0, 2.5) => DOUBLE [1.0]
GREATEST(1, NULL) => INTEGER [NULL]
GREATEST('b', 'abc') => VARCHAR [b]
LEAST(DATE '2026-01-02', TIMESTAMP '2026-01-01 10:00:00') => TIMESTAMP [2026-01-01 10:00:00]
IFNULL(NULL, 2) => INTEGER [2]
GREATEST() => refused GREATEST takes at least 1 argument, not 0

# The digits of DECIMAL results
!eval
CAST(99.9 AS DECIMAL(3,1)) + CAST(0.15 AS DECIMAL(2,2)) => DECIMAL(5,2) [100.05]
CAST(1 AS DECIMAL(10,2)) / CAST(3 AS DECIMAL(5,1)) => DECIMAL(17,8) [0.33333333]
CAST(2 AS DECIMAL(30,2)) * CAST(3 AS DECIMAL(20,1)) => DECIMAL(38,3) [6.000]
CAST(0.1 AS REAL) = 0.1e0 => BOOLEAN [FALSE]
CAST(0.1 AS FLOAT) = 0.1e0 => BOOLEAN [TRUE]
CAST(32767.5 AS SMALLINT) => bad the value is out of range for SMALLINT
CEILING(-0.5) => DECIMAL(1,0) [0]
