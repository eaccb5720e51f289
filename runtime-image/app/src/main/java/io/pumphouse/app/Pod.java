package io.pumphouse.app;

import io.pumphouse.local.Host;
import io.pumphouse.local.HostSettings;
import io.pumphouse.local.LocalHost;
import io.pumphouse.model.Json;
import io.pumphouse.model.plan.PlanFiles;
import io.pumphouse.model.report.StateMark;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;

/** A host, its endpoints, and the directory that its plans arrive in. */
final class Pod implements AutoCloseable {
    private final Host host;
    private final PlanWatch plans;
    private final Endpoints endpoints;

    /** Opens a host. */
    interface Opener {
        Host open(HostSettings settings) throws IOException;
    }

    /** One that runs alone. */
    Pod(Path mounted, Path state, InetSocketAddress address, MaskedLog log) throws IOException {
        this(mounted, state, address, log, LocalHost::open);
    }

    Pod(Path mounted, Path state, InetSocketAddress address, MaskedLog log, Opener opener) throws IOException {
        Path mark = mounted.resolve(PlanFiles.STATE_MARK);
        StateMark expected = Files.exists(mark) && Files.size(mark) > 0
                ? Json.read(Files.readAllBytes(mark), StateMark.class)
                : null;
        host = opener.open(HostSettings.pod(state, expected));
        plans = new PlanWatch(mounted, log, delivered -> host.apply(delivered.plan(), delivered.hash()));
        endpoints = new Endpoints(host, address, mounted.resolve(PlanFiles.TOKEN));
    }

    /** Returns when the pod is closed. */
    void followPlans() {
        plans.follow();
    }

    Host host() {
        return host;
    }

    int port() {
        return endpoints.port();
    }

    @Override
    public void close() {
        plans.close();
        host.close();
        endpoints.close();
    }
}
