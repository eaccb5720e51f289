package io.pumphouse.operator.workload;

/**
 * How the operator was installed.
 *
 * @param namespace the operator's own
 * @param runtimeImage for a PumpRuntime that names none
 * @param fullRuntimeImage the same, with several workers or a heavy connector
 * @param jsonLogs the pods log as the operator does
 */
public record Settings(
        String namespace, String runtimeImage, String fullRuntimeImage, String runtimePullPolicy, boolean jsonLogs) {}
