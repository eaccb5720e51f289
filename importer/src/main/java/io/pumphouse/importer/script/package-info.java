/** A script as statements of tokens, with the layout and comments that a SQL parser would discard. */
@NullMarked
package io.pumphouse.importer.script;

import org.jspecify.annotations.NullMarked;
