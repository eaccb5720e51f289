/** What a runtime can do: its connectors, formats and functions. */
@NullMarked
package io.pumphouse.model.catalog;

import org.jspecify.annotations.NullMarked;
