package io.pumphouse.crds;

/** The names that Pumphouse claims in the Kubernetes API. */
public final class Api {
    public static final String GROUP = "pumphouse.io";
    public static final String VERSION = "v1alpha1";
    public static final String CATEGORY = "pumphouse";

    /** With the value "true", it lets streams, writers and pumps read a Secret. */
    public static final String STREAM_OPTIONS_LABEL = GROUP + "/stream-options";

    static final String DURATION = "^[0-9]{1,9}(ms|s|m|h|d)$";
    static final String SIZE = "^[0-9]{1,9}([KMGT]i)$";
    public static final String REFERENCE = "^([a-z0-9-]+/)?[a-z0-9][a-z0-9.-]*$";
    public static final long MAX_EPOCH = Integer.MAX_VALUE;

    private Api() {}
}
