/** Turns SQLstream, Kinesis Data Analytics and SpringQL scripts into manifests. */
@NullMarked
package io.pumphouse.importer;

import org.jspecify.annotations.NullMarked;
