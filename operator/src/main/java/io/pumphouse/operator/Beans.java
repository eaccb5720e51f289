package io.pumphouse.operator;

import io.pumphouse.model.report.Monitoring;
import io.pumphouse.operator.cluster.TolerantReading;
import io.pumphouse.operator.metrics.Scrapes;
import io.pumphouse.planner.api.Namespaces;
import io.quarkus.kubernetes.client.KubernetesClientObjectMapperCustomizer;
import io.vertx.core.buffer.Buffer;
import io.vertx.ext.web.Router;
import jakarta.enterprise.event.Observes;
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

    void serveMetrics(@Observes Router router, Leadership leadership) {
        router.get(Monitoring.PATH)
                .blockingHandler(request -> request.response()
                        .putHeader("Content-Type", Scrapes.CONTENT_TYPE)
                        .end(Buffer.buffer(leadership.scrapes().text())));
    }
}
