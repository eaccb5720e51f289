package io.pumphouse.model.plan;

/** What the operator and the pods of a runtime with several workers agree on. */
public final class Workers {
    /** One for each key group. */
    public static final int MOST = 128;

    /** The environment variable that holds the number of TaskManagers. */
    public static final String COUNT_VARIABLE = "PUMPHOUSE_WORKERS";

    /** Holds {@link #JOB_MANAGER} or {@link #TASK_MANAGER}; a pod without it runs alone. */
    public static final String ROLE_VARIABLE = "PUMPHOUSE_ROLE";

    /** Holds a DNS name of the JobManager's pod. */
    public static final String JOB_MANAGER_VARIABLE = "PUMPHOUSE_JOBMANAGER";

    public static final String POD_IP_VARIABLE = "PUMPHOUSE_POD_IP";

    public static final String JOB_MANAGER = "jobmanager";
    public static final String TASK_MANAGER = "taskmanager";

    /** Where every pod mounts the volume that they share. */
    public static final String SHARED_DIRECTORY = "/var/lib/pumphouse-shared";

    public static final int JOB_MANAGER_RPC_PORT = 6123;
    public static final int BLOB_PORT = 6124;
    public static final int TASK_MANAGER_RPC_PORT = 6122;
    public static final int DATA_PORT = 6121;

    private Workers() {}
}
