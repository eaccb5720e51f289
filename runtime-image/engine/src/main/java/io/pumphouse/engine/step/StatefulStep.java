package io.pumphouse.engine.step;

/** A step with one input that remembers rows. */
public interface StatefulStep extends Receiver, Stateful {}
