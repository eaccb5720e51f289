package io.pumphouse.crds;

import com.fasterxml.jackson.annotation.JsonProperty;

/** Whether rows keep arriving or are looked up. */
public enum StreamMode {
    @JsonProperty("Stream")
    STREAM,
    @JsonProperty("Table")
    TABLE
}
