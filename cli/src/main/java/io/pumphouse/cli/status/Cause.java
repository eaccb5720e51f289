package io.pumphouse.cli.status;

import java.util.List;

/**
 * One reason why something lags or does not run.
 *
 * @param reason a condition's reason, or for a lag one of Source, Lookup, Cpu, Checkpoint, Sink, Time and Unknown
 * @param culprit the resource to look at
 * @param through those by which the trouble comes from there, nearest to the sufferer first
 * @param message the cause and the fix
 */
public record Cause(String reason, String culprit, List<String> through, String message) {}
