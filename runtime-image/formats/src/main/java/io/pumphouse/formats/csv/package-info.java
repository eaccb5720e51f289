/** CSV, on FastCSV's reader. */
@NullMarked
package io.pumphouse.formats.csv;

import org.jspecify.annotations.NullMarked;
