package io.pumphouse.engine.step;

/** A running {@link StepPlan}. One with a single input is simply a {@link Receiver}. */
public interface Step {
    /** Takes the rows and the watermark of the plan's input at this place. */
    Receiver input(int place);
}
