-- Greenhouse sensors, sampled and then paired.
CREATE SOURCE STREAM source_air (
  ts TIMESTAMP NOT NULL ROWTIME,
  bed TEXT NOT NULL,
  celsius FLOAT NOT NULL
);
CREATE SOURCE STREAM source_soil (
  ts TIMESTAMP NOT NULL ROWTIME,
  moisture UNSIGNED INTEGER NOT NULL
);
CREATE STREAM air_sampled (
  ts TIMESTAMP NOT NULL ROWTIME,
  bed TEXT NOT NULL,
  celsius FLOAT NOT NULL
);
CREATE SINK STREAM sink_climate (
  ts TIMESTAMP NOT NULL ROWTIME,
  celsius FLOAT NOT NULL,
  moisture UNSIGNED INTEGER
);
CREATE SINK STREAM sink_trend (
  moisture FLOAT NOT NULL
);

CREATE PUMP sample_air AS
  INSERT INTO air_sampled (ts, bed, celsius)
  SELECT STREAM
    FLOOR_TIME(source_air.ts, DURATION_MILLIS(500)) AS slot,
    source_air.bed AS bed,
    AVG(source_air.celsius) AS mean
  FROM source_air
  GROUP BY slot, bed
  FIXED WINDOW DURATION_MILLIS(500), DURATION_MILLIS(250);

CREATE PUMP pair AS
  INSERT INTO sink_climate (ts, celsius, moisture)
  SELECT STREAM air_sampled.ts, air_sampled.celsius, source_soil.moisture
  FROM air_sampled
  LEFT OUTER JOIN source_soil ON air_sampled.ts = source_soil.ts
  FIXED WINDOW DURATION_SECS(120), DURATION_SECS(0);

CREATE PUMP trend AS
  INSERT INTO sink_trend (moisture)
  SELECT STREAM AVG(source_soil.moisture) AS mean
  FROM source_soil
  SLIDING WINDOW DURATION_SECS(60), DURATION_SECS(15), DURATION_SECS(2);

CREATE SINK WRITER climate_out FOR sink_climate
  TYPE NET_CLIENT OPTIONS (PROTOCOL 'TCP', REMOTE_HOST 'panel', REMOTE_PORT '7001');
CREATE SINK WRITER trend_out FOR sink_trend
  TYPE NET_CLIENT OPTIONS (PROTOCOL 'TCP', REMOTE_HOST 'panel', REMOTE_PORT '7002');
CREATE SOURCE READER air_in FOR source_air
  TYPE NET_SERVER OPTIONS (PROTOCOL 'TCP', PORT '7101');
CREATE SOURCE READER soil_in FOR source_soil
  TYPE NET_SERVER OPTIONS (PROTOCOL 'TCP', PORT '7102');
