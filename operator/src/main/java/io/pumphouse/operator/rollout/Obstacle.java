package io.pumphouse.operator.rollout;

/**
 * What keeps a runtime from its plan.
 *
 * @param reason one word
 * @param stalled it will last until someone acts
 */
public record Obstacle(String reason, String message, boolean stalled) {}
