package io.pumphouse.spi.value;

/** How a TIMESTAMP is written, always in UTC. */
public enum TimestampStyle {
    /** 2026-01-31T12:00:00.250Z, with as many of 0, 3, 6 or 9 fraction digits as the value needs. */
    ISO,
    /** 2026-01-31 12:00:00.250, with the fraction as in ISO. */
    SQL,
    /** 2026-01-31 12:00:00.250000000, always with nine fraction digits. */
    SPRINGQL
}
