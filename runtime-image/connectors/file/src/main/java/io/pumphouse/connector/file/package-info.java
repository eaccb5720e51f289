/** Reads and writes the files of a directory. */
@NullMarked
package io.pumphouse.connector.file;

import org.jspecify.annotations.NullMarked;
