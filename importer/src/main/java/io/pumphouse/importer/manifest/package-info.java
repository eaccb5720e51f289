/** Makes resources of a script's objects, and writes them as YAML. */
@NullMarked
package io.pumphouse.importer.manifest;

import org.jspecify.annotations.NullMarked;
