package io.pumphouse.engine.step;

import java.util.function.Consumer;
import java.util.function.LongPredicate;

/**
 * For a step that reads state into memory as it starts. More workers, or a larger heap, may have held more than now fits.
 *
 * @param admits reserves this many bytes of heap, if there is room for them
 * @param rewrite stores at once, and atomically, changes that leave the same state in another form
 */
public record Headroom(LongPredicate admits, Consumer<Consumer<StateWriter>> rewrite) {}
