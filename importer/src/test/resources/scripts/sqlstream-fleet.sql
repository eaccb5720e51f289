-- Delivery vans: positions from Kafka, speeding alerts to files.
!set force on
ALTER PUMP "Fleet".* STOP;
DROP SCHEMA "Fleet" CASCADE;
!set force off

CREATE OR REPLACE SCHEMA "Fleet" DESCRIPTION 'Van tracking';
SET SCHEMA '"Fleet"';
SET PATH '"Fleet"';

CREATE OR REPLACE SERVER "DepotKafka" TYPE 'KAFKA10'
FOREIGN DATA WRAPPER ECDA
OPTIONS (
    SEED_BROKERS 'depot-1:9093,depot-2:9093',
    "security.protocol" 'SASL_SSL',
    "sasl.jaas.config" 'org.apache.kafka.common.security.plain.PlainLoginModule required username="vans" password="tyre-lever-88";'
);

CREATE OR REPLACE FOREIGN STREAM "positions_fs"
( SQLSTREAM_PROV_KAFKA_OFFSET BIGINT
, "van" VARCHAR(8) NOT NULL
, "seen" TIMESTAMP
, "kmh" INTEGER     -- from the wheel sensor
, "road" VARCHAR(24)
)
SERVER "DepotKafka"
OPTIONS (
    "PARSER" 'JSON',
    "ROW_PATH" '$',
    "kmh_PATH" '$.motion.kmh',
    "road_PATH" '$..road',
    "TOPIC" 'positions',
    "STARTING_OFFSET" '-1',
    "MAX_POLL_RECORDS" '250',
    "BUFFER_SIZE" '1048576',
    "isolation.level" 'read_uncommitted',
    "PARTITION" ''
)
DESCRIPTION 'One row each time a van reports';

CREATE OR REPLACE FUNCTION "to_mph"("speed" DOUBLE)
RETURNS DOUBLE
LANGUAGE SQL DETERMINISTIC CONTAINS SQL
RETURNS NULL ON NULL INPUT
RETURN "speed" / 1.609;

CREATE OR REPLACE FUNCTION "slow_down"(inputRows CURSOR, scale INT)
    RETURNS TABLE(inputRows.*)
    LANGUAGE JAVA PARAMETER STYLE SYSTEM DEFINED JAVA NO SQL
    EXTERNAL NAME 'class:com.sqlstream.plugin.timesync.ThrottleStream.throttle';

CREATE OR REPLACE STREAM "positions" ("van" VARCHAR(8), "seen" TIMESTAMP, "kmh" INTEGER, "road" VARCHAR(24));

CREATE OR REPLACE PUMP "100-Read Positions" STOPPED AS
INSERT INTO "positions"
SELECT STREAM "van", "seen", "kmh", "road"
FROM STREAM("slow_down"(CURSOR(SELECT STREAM * FROM "positions_fs"), 500));

-- Parked vans would drag the averages down.
CREATE OR REPLACE VIEW "moving" AS
    SELECT STREAM * FROM "positions" AS "input" WHERE "kmh" > 0;

CREATE OR REPLACE VIEW "by_minute" AS
    SELECT STREAM "van", AVG("kmh") AS "kmh", MAX("road") "road"
    FROM "moving" s
    GROUP BY FLOOR(s.ROWTIME TO MINUTE), "van";

CREATE OR REPLACE SCHEMA alerts;

CREATE OR REPLACE FOREIGN STREAM alerts.speeding (van VARCHAR(8), mph DOUBLE, road VARCHAR(10))
SERVER FILE_SERVER
OPTIONS
( FORMATTER 'CSV'
, DIRECTORY '/data/speeding'
, FILENAME_PREFIX 'speeding-'
, FILENAME_SUFFIX '.csv'
, FILENAME_DATE_FORMAT 'yyyy-MM-dd-HH:mm:ss'
, FILE_ROTATION_SIZE '20k'
, ROW_SEPARATOR u&'\000A'
);

CREATE OR REPLACE PUMP alerts.speeding_pump STOPPED OPTIONS (limit_kmh '90') AS
INSERT INTO alerts.speeding
SELECT STREAM "van", "to_mph"("kmh"), "road"
FROM LOCALDB."Fleet"."by_minute"
WHERE "kmh" > $(limit_kmh AS INTEGER);

ALTER PUMP alerts.speeding_pump SET limit_kmh = '100';
ALTER PUMP "Fleet".*, alerts.* START
