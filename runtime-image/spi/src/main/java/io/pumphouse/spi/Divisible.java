package io.pumphouse.spi;

/** A connector whose splits need nothing of each other, so that several workers can each read some. */
public interface Divisible extends Connector {
    /** The same for a split whenever it is asked, and not negative. Consecutive numbers go to different workers. */
    int number(String split);
}
