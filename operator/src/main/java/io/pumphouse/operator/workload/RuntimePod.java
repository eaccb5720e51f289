package io.pumphouse.operator.workload;

import io.fabric8.kubernetes.api.model.Container;
import io.fabric8.kubernetes.api.model.ContainerBuilder;
import io.fabric8.kubernetes.api.model.EmptyDirVolumeSource;
import io.fabric8.kubernetes.api.model.EnvVar;
import io.fabric8.kubernetes.api.model.EnvVarSourceBuilder;
import io.fabric8.kubernetes.api.model.KeyToPath;
import io.fabric8.kubernetes.api.model.PodTemplateSpec;
import io.fabric8.kubernetes.api.model.PodTemplateSpecBuilder;
import io.fabric8.kubernetes.api.model.Probe;
import io.fabric8.kubernetes.api.model.ProbeBuilder;
import io.fabric8.kubernetes.api.model.ProjectedVolumeSource;
import io.fabric8.kubernetes.api.model.ResourceRequirements;
import io.fabric8.kubernetes.api.model.SecretProjection;
import io.fabric8.kubernetes.api.model.Volume;
import io.fabric8.kubernetes.api.model.VolumeBuilder;
import io.fabric8.kubernetes.api.model.VolumeMount;
import io.fabric8.kubernetes.api.model.VolumeMountBuilder;
import io.fabric8.kubernetes.api.model.VolumeProjection;
import io.fabric8.kubernetes.api.model.VolumeProjectionBuilder;
import io.pumphouse.crds.DataVolume;
import io.pumphouse.crds.PumpRuntimeSpec;
import io.pumphouse.model.QualifiedName;
import io.pumphouse.model.plan.PlanFiles;
import io.pumphouse.model.plan.Workers;
import io.pumphouse.model.report.Monitoring;
import io.pumphouse.model.report.RuntimeReport;
import io.pumphouse.model.report.StateMark;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;

/** A runtime's own pod, or a worker. It meets the restricted Pod Security Standard, and no plan changes it. */
final class RuntimePod {
    private static final long USER = 65532;
    /** The pod takes up to 20 s to drain. */
    private static final long GRACE_SECONDS = 30;

    private final ChildNames names;
    private final PumpRuntimeSpec spec;
    private final Settings settings;
    private final Role role;

    sealed interface Role {
        /** The pod that has the state and answers the operator. */
        record Own(Staffing staffing) implements Role {}

        record Worker() implements Role {}
    }

    RuntimePod(ChildNames names, PumpRuntimeSpec spec, Settings settings, Role role) {
        this.role = role;
        this.names = names;
        this.spec = spec;
        this.settings = settings;
    }

    PodTemplateSpec template() {
        return new PodTemplateSpecBuilder()
                .withMetadata(names.metadata(names.pod())
                        .addToLabels(role instanceof Role.Own ? names.selector() : names.workerSelector())
                        .withName(null)
                        .withNamespace(null)
                        .build())
                .withNewSpec()
                .withAutomountServiceAccountToken(false)
                .withEnableServiceLinks(false)
                .withServiceAccountName(spec.serviceAccountName())
                .withImagePullSecrets(spec.imagePullSecrets())
                .withNodeSelector(new TreeMap<>(spec.nodeSelector()))
                .withTolerations(spec.tolerations())
                .withAffinity(spec.affinity())
                .withPriorityClassName(spec.priorityClassName())
                .withTerminationGracePeriodSeconds(GRACE_SECONDS)
                .withNewSecurityContext()
                .withRunAsNonRoot(true)
                .withRunAsUser(USER)
                .withRunAsGroup(USER)
                .withFsGroup(USER)
                .withFsGroupChangePolicy("OnRootMismatch")
                .withNewSeccompProfile(null, "RuntimeDefault")
                .endSecurityContext()
                .withContainers(container())
                .withVolumes(volumes())
                .endSpec()
                .build();
    }

    private Container container() {
        PodMemory memory = runsFlink() ? PodMemory.WITH_FLINK : PodMemory.ALONE;
        ResourceRequirements resources = memory.resources(spec.resources());
        boolean heavy = role instanceof Role.Own own && own.staffing().heavy();
        String image = shares() || heavy ? settings.fullRuntimeImage() : settings.runtimeImage();
        return new ContainerBuilder()
                .withName(RuntimeObjects.CONTAINER)
                .withImage(Objects.requireNonNullElse(spec.image(), image))
                .withImagePullPolicy(Objects.requireNonNullElse(spec.imagePullPolicy(), settings.runtimePullPolicy()))
                .withResources(resources)
                .withEnv(
                        new EnvVar("JDK_JAVA_OPTIONS", memory.javaOptions(resources), null),
                        new EnvVar("PUMPHOUSE_LOG_LEVEL", Objects.requireNonNullElse(spec.logLevel(), "info"), null),
                        new EnvVar(Monitoring.JSON_LOGS, Boolean.toString(settings.jsonLogs()), null))
                .addAllToEnv(runsFlink() ? flinkEnvironment() : List.of())
                .addNewPort()
                .withName("report")
                .withContainerPort(RuntimeReport.PORT)
                .endPort()
                .addNewPort()
                .withName("metrics")
                .withContainerPort(Monitoring.PORT)
                .endPort()
                .withStartupProbe(probe(1, 600))
                .withLivenessProbe(probe(10, 6))
                .withNewSecurityContext()
                .withAllowPrivilegeEscalation(false)
                .withReadOnlyRootFilesystem(true)
                .withNewCapabilities()
                .withDrop("ALL")
                .endCapabilities()
                .endSecurityContext()
                .withVolumeMounts(mounts())
                .build();
    }

    private boolean runsFlink() {
        return !(role instanceof Role.Own own) || own.staffing().manages();
    }

    private boolean shares() {
        return !(role instanceof Role.Own own) || own.staffing().shared();
    }

    /** A worker is not told the count, so that a change of it restarts none. */
    private List<EnvVar> flinkEnvironment() {
        List<EnvVar> environment = new ArrayList<>(List.of(
                new EnvVar(
                        Workers.ROLE_VARIABLE,
                        role instanceof Role.Own ? Workers.JOB_MANAGER : Workers.TASK_MANAGER,
                        null),
                new EnvVar(Workers.JOB_MANAGER_VARIABLE, names.host(), null),
                new EnvVar(
                        Workers.POD_IP_VARIABLE,
                        null,
                        new EnvVarSourceBuilder()
                                .withNewFieldRef("v1", "status.podIP")
                                .build())));
        if (role instanceof Role.Own own) {
            environment.add(new EnvVar(
                    Workers.COUNT_VARIABLE, Integer.toString(own.staffing().workers()), null));
        }
        return environment;
    }

    private static Probe probe(int periodSeconds, int failures) {
        return new ProbeBuilder()
                .withNewHttpGet()
                .withPath(RuntimeReport.HEALTH_PATH)
                .withNewPort(RuntimeReport.PORT)
                .endHttpGet()
                .withPeriodSeconds(periodSeconds)
                .withTimeoutSeconds(5)
                .withFailureThreshold(failures)
                .build();
    }

    /** The claim has a folder for state and one for files, and neither mount shows the other. */
    private List<VolumeMount> mounts() {
        List<VolumeMount> mounts = new ArrayList<>(List.of(
                mount("plan", PlanFiles.DIRECTORY).withReadOnly(true).build(),
                mount("tmp", "/tmp").build()));
        if (role instanceof Role.Own) {
            mounts.add(mount("claim", StateMark.DIRECTORY).withSubPath("state").build());
            if (spec.dataVolumes().isEmpty()) {
                mounts.add(mount("claim", DataVolume.DEFAULT_PATH)
                        .withSubPath("data")
                        .build());
            }
        }
        if (shares()) {
            mounts.add(mount("shared", Workers.SHARED_DIRECTORY).build());
        }
        for (DataVolume data : spec.dataVolumes()) {
            mounts.add(mount(volumeName(data), data.path())
                    .withReadOnly(data.readOnly())
                    .build());
        }
        return mounts;
    }

    private static VolumeMountBuilder mount(String volume, String path) {
        return new VolumeMountBuilder().withName(volume).withMountPath(path);
    }

    private List<Volume> volumes() {
        List<VolumeProjection> secrets = new ArrayList<>();
        // Not optional: a pod that started without its state mark could not tell an empty volume from its own.
        secrets.add(secret(names.identity(), false));
        for (int index = 0; index < PlanFiles.MAX_SHARDS; index++) {
            secrets.add(secret(
                    names.planShard(index),
                    true,
                    new KeyToPath(PlanFiles.shardName(index), null, PlanFiles.shardName(index))));
        }
        List<Volume> volumes = new ArrayList<>(List.of(
                new VolumeBuilder()
                        .withName("plan")
                        .withProjected(new ProjectedVolumeSource(0440, secrets))
                        .build(),
                new VolumeBuilder()
                        .withName("tmp")
                        .withEmptyDir(new EmptyDirVolumeSource())
                        .build()));
        if (role instanceof Role.Own) {
            volumes.add(claim("claim", names.claim()));
        }
        if (shares()) {
            volumes.add(claim("shared", names.sharedClaim()));
        }
        for (DataVolume data : spec.dataVolumes()) {
            VolumeBuilder volume = new VolumeBuilder().withName(volumeName(data));
            if (data.claimName() != null) {
                volume.withNewPersistentVolumeClaim(data.claimName(), data.readOnly());
            } else {
                volume.withNewConfigMap().withName(data.configMapName()).endConfigMap();
            }
            volumes.add(volume.build());
        }
        return volumes;
    }

    private static Volume claim(String volume, QualifiedName claim) {
        return new VolumeBuilder()
                .withName(volume)
                .withNewPersistentVolumeClaim(claim.name(), null)
                .build();
    }

    private static VolumeProjection secret(QualifiedName name, boolean optional, KeyToPath... only) {
        return new VolumeProjectionBuilder()
                .withSecret(new SecretProjection(List.of(only), name.name(), optional))
                .build();
    }

    private static String volumeName(DataVolume data) {
        return "data-" + data.name();
    }
}
