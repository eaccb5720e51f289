package io.pumphouse.crds;

import com.fasterxml.jackson.annotation.JsonProperty;

/** Whether a pump or writer should run. */
public enum RunState {
    @JsonProperty("Started")
    STARTED,
    @JsonProperty("Stopped")
    STOPPED
}
