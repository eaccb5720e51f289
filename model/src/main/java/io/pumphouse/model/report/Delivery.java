package io.pumphouse.model.report;

/**
 * A guarantee, and what limits it.
 *
 * @param reason empty for exactly once
 */
public record Delivery(Guarantee guarantee, String reason) {
    public static final Delivery EXACTLY_ONCE = new Delivery(Guarantee.EXACTLY_ONCE, "");

    public Delivery weakest(Delivery other) {
        return other.guarantee.compareTo(guarantee) > 0 ? other : this;
    }
}
