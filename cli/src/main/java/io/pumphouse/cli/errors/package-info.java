/** Lists, replays and purges dead letters, in a cluster or in a state folder. */
@NullMarked
package io.pumphouse.cli.errors;

import org.jspecify.annotations.NullMarked;
