/** JSON, on Jackson's streaming parser. */
@NullMarked
package io.pumphouse.formats.json;

import org.jspecify.annotations.NullMarked;
