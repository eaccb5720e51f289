package io.pumphouse.app;

import io.pumphouse.local.Hosting;
import io.pumphouse.model.plan.Workers;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceLoader;

/**
 * What the environment makes of a pod that is one of several.
 *
 * @param coordinates it is the JobManager
 */
record Role(boolean coordinates, Hosting.Membership membership) {
    /** Empty for a pod that runs alone. */
    static Optional<Role> of(Map<String, String> environment, Path shared) {
        String role = environment.getOrDefault(Workers.ROLE_VARIABLE, "");
        if (role.isEmpty()) {
            return Optional.empty();
        }
        if (!role.equals(Workers.JOB_MANAGER) && !role.equals(Workers.TASK_MANAGER)) {
            throw new IllegalArgumentException(
                    Workers.ROLE_VARIABLE + " must be " + Workers.JOB_MANAGER + " or " + Workers.TASK_MANAGER);
        }
        return Optional.of(new Role(
                role.equals(Workers.JOB_MANAGER),
                new Hosting.Membership(
                        required(environment, Workers.JOB_MANAGER_VARIABLE),
                        required(environment, Workers.POD_IP_VARIABLE),
                        shared)));
    }

    /** Only the JobManager is told. */
    static int workers(Map<String, String> environment) {
        String count = required(environment, Workers.COUNT_VARIABLE);
        int workers = count.matches("\\d{1,3}") ? Integer.parseInt(count) : 0;
        if (workers < 2 || workers > Workers.MOST) {
            throw new IllegalArgumentException(Workers.COUNT_VARIABLE + " must be from 2 to " + Workers.MOST);
        }
        return workers;
    }

    private static String required(Map<String, String> environment, String name) {
        String value = environment.getOrDefault(name, "");
        if (value.isEmpty()) {
            throw new IllegalArgumentException(name + " must be set together with " + Workers.ROLE_VARIABLE);
        }
        return value;
    }

    Hosting hosting() {
        return ServiceLoader.load(Hosting.class)
                .findFirst()
                .orElseThrow(() ->
                        new IllegalStateException("this image cannot run several workers; use pumphouse-runtime-full"));
    }
}
