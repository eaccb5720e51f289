package io.pumphouse.model.plan;

import org.jspecify.annotations.Nullable;

/**
 * When a key's session opens and closes.
 *
 * @param startWhen a BOOLEAN input column. A row where it is true opens a new session; with no such column any row opens
 *     one if none is open
 * @param endWhen a BOOLEAN input column. A row where it is true is the last of its session
 * @param timeout microseconds from the latest row to the close
 * @param staggered the timeout counts from the first row instead
 */
public record SessionRule(
        @Nullable Integer startWhen, @Nullable Integer endWhen, long timeout, boolean staggered) {}
