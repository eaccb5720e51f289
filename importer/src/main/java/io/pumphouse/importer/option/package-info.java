/** Carries options over, judging each by the catalog, so that a new connector needs no change here. */
@NullMarked
package io.pumphouse.importer.option;

import org.jspecify.annotations.NullMarked;
