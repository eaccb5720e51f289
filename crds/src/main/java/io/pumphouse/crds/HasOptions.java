package io.pumphouse.crds;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;

/** A spec that sets options. */
public interface HasOptions {
    /** Each value is a string, a number or a boolean. */
    Map<String, JsonNode> options();

    List<OptionsSource> optionsFrom();
}
