/**
 * Turns a pump's SQL into Pumphouse's by editing it in place. It reads only as much of the grammar as those edits need,
 * and leaves the rest for validation to judge.
 */
@NullMarked
package io.pumphouse.importer.query;

import org.jspecify.annotations.NullMarked;
