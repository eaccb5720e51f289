package io.pumphouse.connector.net;

import static io.pumphouse.model.option.OptionTrait.ENDPOINT;
import static io.pumphouse.model.option.OptionTrait.REQUIRED;

import io.pumphouse.model.catalog.ConnectorSpec;
import io.pumphouse.model.catalog.PrebuiltServer;
import io.pumphouse.model.option.Direction;
import io.pumphouse.model.option.OptionSpec;
import io.pumphouse.model.option.OptionType;
import io.pumphouse.model.option.Options;
import io.pumphouse.model.report.Delivery;
import io.pumphouse.spi.Connector;
import io.pumphouse.spi.Sink;
import io.pumphouse.spi.SinkContext;
import io.pumphouse.spi.Source;
import io.pumphouse.spi.SourceContext;
import io.pumphouse.spi.tls.TlsOptions;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A TCP client. Its prebuilt server writes as SpringQL's writer of the same name does. */
public final class NetConnector implements Connector {
    static final OptionSpec PROTOCOL =
            OptionSpec.choice("PROTOCOL", List.of("TCP"), "The transport.").byDefault("TCP");
    static final OptionSpec REMOTE_HOST = OptionSpec.of("REMOTE_HOST", OptionType.HOST, "The host to connect to.")
            .with(REQUIRED, ENDPOINT);
    static final OptionSpec REMOTE_PORT = OptionSpec.of("REMOTE_PORT", OptionType.PORT, "The port to connect to.")
            .with(REQUIRED, ENDPOINT);
    static final OptionSpec CONNECTION_TIMEOUT = OptionSpec.of(
                    "CONNECTION_TIMEOUT", OptionType.DURATION, "How long connecting may take; 0 is no limit.")
            .byDefault("10s");
    static final OptionSpec WRITE_TIMEOUT = OptionSpec.of(
                    "WRITE_TIMEOUT",
                    OptionType.DURATION,
                    "How long the peer may leave rows unread before it counts as down; 0 is no limit.")
            .byDefault("1m");

    @Override
    public ConnectorSpec spec() {
        return new ConnectorSpec(
                "net",
                List.of(),
                "Connects to a TCP port and writes rows to it.",
                List.of(Direction.SINK),
                true,
                false,
                Stream.concat(
                                Stream.of(PROTOCOL, REMOTE_HOST, REMOTE_PORT, CONNECTION_TIMEOUT, WRITE_TIMEOUT),
                                TlsOptions.ALL.stream())
                        .toList(),
                List.of(),
                List.of(new PrebuiltServer("NET_CLIENT", Map.of("FORMATTER", "JSON", "TIMESTAMP_FORMAT", "SPRINGQL"))));
    }

    @Override
    public Source openSource(SourceContext context) {
        throw new UnsupportedOperationException("the net connector only writes");
    }

    @Override
    public Delivery delivery(Direction direction, Options options) {
        return SocketSink.DELIVERY;
    }

    @Override
    public Sink openSink(SinkContext context) throws IOException {
        return new SocketSink(
                Connection.open(context.options()), context.formatters().get());
    }
}
