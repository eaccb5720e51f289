/** What the volume holds besides spools: checkpoints, receipts and dead letters. */
@NullMarked
package io.pumphouse.local.store;

import org.jspecify.annotations.NullMarked;
