package io.pumphouse.operator;

import io.pumphouse.operator.cluster.TolerantReading;
import io.pumphouse.planner.api.Namespaces;
import io.quarkus.kubernetes.client.KubernetesClientObjectMapperCustomizer;
import jakarta.enterprise.inject.Produces;
import jakarta.inject.Singleton;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.eclipse.microprofile.health.HealthCheck;
import org.eclipse.microprofile.health.HealthCheckResponse;
import org.eclipse.microprofile.health.Liveness;
import org.eclipse.microprofile.health.Readiness;

/** What Quarkus asks of the operator. */
@Singleton
final class Beans {
    @Produces
    @Singleton
    KubernetesClientObjectMapperCustomizer tolerantReading() {
        return mapper -> mapper.registerModule(TolerantReading.module());
    }

    @Produces
    @Singleton
    Namespaces watched(@ConfigProperty(name = "pumphouse.watch-namespaces") Optional<String> names) {
        return Namespaces.parse(names.orElse(""));
    }

    @Produces
    @Singleton
    @Liveness
    HealthCheck watching(Leadership leadership) {
        return () -> HealthCheckResponse.named("watching")
                .status(leadership.isAlive())
                .build();
    }

    @Produces
    @Singleton
    @Readiness
    HealthCheck planning(Leadership leadership) {
        return () -> HealthCheckResponse.named("planning")
                .status(leadership.isReady())
                .build();
    }
}
