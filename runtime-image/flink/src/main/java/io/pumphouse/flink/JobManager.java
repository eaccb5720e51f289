package io.pumphouse.flink;

import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executor;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.runtime.blob.BlobServer;
import org.apache.flink.runtime.clusterframework.types.ResourceID;
import org.apache.flink.runtime.dispatcher.MemoryExecutionGraphInfoStore;
import org.apache.flink.runtime.entrypoint.component.DispatcherResourceManagerComponent;
import org.apache.flink.runtime.heartbeat.HeartbeatServices;
import org.apache.flink.runtime.highavailability.HighAvailabilityServices;
import org.apache.flink.runtime.highavailability.HighAvailabilityServicesUtils;
import org.apache.flink.runtime.metrics.MetricRegistry;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.runtime.rpc.AddressResolution;
import org.apache.flink.runtime.rpc.FatalErrorHandler;
import org.apache.flink.runtime.rpc.RpcService;
import org.apache.flink.runtime.rpc.RpcSystem;
import org.apache.flink.runtime.security.token.DelegationTokenManager;
import org.apache.flink.runtime.webmonitor.retriever.MetricQueryServiceRetriever;
import org.apache.flink.shaded.guava33.com.google.common.base.Ticker;

/**
 * A MiniCluster with no TaskManager of its own, at the address where those of other pods look for it. Unlike Flink's
 * standalone JobManager, it takes jobs by plain calls, so that its REST endpoint has nothing to do.
 */
// A MiniCluster starts the RPC system before it asks for what uses it.
@SuppressWarnings("NullAway.Init")
final class JobManager extends MiniCluster {
    private static final int REMEMBERED_JOBS = 32;

    private final FatalErrorHandler onFatalError;
    private RpcSystem system;
    private RpcService service;

    JobManager(Configuration settings, FatalErrorHandler onFatalError) {
        super(new MiniClusterConfiguration.Builder()
                .setConfiguration(settings)
                .setNumTaskManagers(0)
                .build());
        this.onFatalError = onFatalError;
    }

    @Override
    protected RpcService createLocalRpcService(Configuration settings, RpcSystem rpcSystem) throws Exception {
        system = rpcSystem;
        String port = settings.get(JobManagerOptions.PORT).toString();
        service = createRemoteRpcService(
                settings,
                settings.get(JobManagerOptions.ADDRESS),
                port,
                settings.get(JobManagerOptions.BIND_HOST),
                rpcSystem);
        return service;
    }

    @Override
    protected HighAvailabilityServices createHighAvailabilityServices(Configuration settings, Executor executor)
            throws Exception {
        return HighAvailabilityServicesUtils.createHighAvailabilityServices(
                settings, executor, AddressResolution.NO_ADDRESS_RESOLUTION, system, onFatalError);
    }

    /** A MiniCluster remembers every job that has ended, and a pod lives through many. */
    @Override
    protected Collection<? extends DispatcherResourceManagerComponent> createDispatcherResourceManagerComponents(
            Configuration settings,
            RpcServiceFactory services,
            BlobServer blobs,
            HeartbeatServices heartbeats,
            DelegationTokenManager tokens,
            MetricRegistry metrics,
            MetricQueryServiceRetriever metricQueries,
            FatalErrorHandler unused)
            throws Exception {
        return List.of(createDispatcherResourceManagerComponentFactory()
                .create(
                        settings,
                        ResourceID.generate(),
                        getIOExecutor(),
                        services.createRpcService(),
                        getHaServices(),
                        blobs,
                        heartbeats,
                        tokens,
                        metrics,
                        new MemoryExecutionGraphInfoStore(
                                Duration.ofMinutes(10),
                                REMEMBERED_JOBS,
                                service.getScheduledExecutor(),
                                Ticker.systemTicker()),
                        metricQueries,
                        Set.of(),
                        onFatalError));
    }
}
