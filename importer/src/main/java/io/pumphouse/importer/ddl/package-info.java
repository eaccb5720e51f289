/** Replays a script's statements, to find the objects that exist when it ends. */
@NullMarked
package io.pumphouse.importer.ddl;

import org.jspecify.annotations.NullMarked;
