CREATE SCHEMA "Stock";
CREATE OR REPLACE SERVER ledger FOREIGN DATA WRAPPER SYS_JDBC
OPTIONS (URL 'jdbc:postgresql://ledger/stock?user=clerk&password=pallet-jack-7', DRIVER_CLASS 'org.postgresql.Driver',
  -- PASSWORD 'last-years-password',
  JNDI_WRITEBACK 'true');

CREATE FOREIGN STREAM "Stock".scans (sku VARCHAR(20), bay VARCHAR(6), units INT)
SERVER AMQP_LEGACY_SERVER
OPTIONS (PARSER 'XML', PARSER_XML_ROW_TAGS '/scan', DESTINATION 'scans',
  CONNECTION_URL 'amqp://scanner:bar-code-31@dock/?brokerlist=''tcp://dock:5672''');

CREATE FOREIGN TABLE "Stock".levels (sku VARCHAR(12), units BIGINT) SERVER ledger OPTIONS (TABLE_NAME 'levels');

CREATE VIEW "Stock".hourly (sku, units) AS
SELECT STREAM sku, SUM(units) FROM "Stock".scans s GROUP BY STEP(s.ROWTIME BY INTERVAL '1' HOUR), sku;

CREATE PUMP "Stock".post STOPPED DESCRIPTION 'Keeps the ledger current' AS
MERGE INTO "Stock".levels WITH OPTIONS (TRANSACTION_ROW_LIMIT '500') AS l
USING (SELECT STREAM * FROM "Stock".hourly) AS h
ON l.sku = h.sku
WHEN MATCHED THEN UPDATE SET units = h.units
WHEN NOT MATCHED THEN INSERT (sku, units) VALUES (h.sku, h.units);
