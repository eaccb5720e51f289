package io.pumphouse.crds;

import com.fasterxml.jackson.annotation.JsonProperty;

/** What a bad row does. */
public enum ErrorPolicy {
    @JsonProperty("DeadLetter")
    DEAD_LETTER,
    @JsonProperty("Stop")
    STOP
}
