package io.pumphouse.model.plan;

import io.pumphouse.model.option.Options;
import org.jspecify.annotations.Nullable;

/**
 * One end in an outside system.
 *
 * @param connector a connector's canonical type
 * @param format a format's canonical name, or null when the connector takes none
 * @param options of the connector and the format, for this direction
 */
public record ForeignPlan(String connector, @Nullable String format, Options options) {}
