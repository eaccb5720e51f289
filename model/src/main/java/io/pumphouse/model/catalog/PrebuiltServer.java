package io.pumphouse.model.catalog;

import java.util.Map;

/**
 * A connector with preset options, usable from every namespace.
 *
 * @param name upper case, so that no resource can shadow it
 */
public record PrebuiltServer(String name, Map<String, String> options) {}
