package io.pumphouse.connector.jdbc;

import io.pumphouse.model.catalog.ConnectorSpec;
import io.pumphouse.model.option.DatabaseOptions;
import io.pumphouse.model.option.Direction;
import io.pumphouse.model.option.Options;
import io.pumphouse.model.report.Delivery;
import io.pumphouse.model.type.Column;
import io.pumphouse.spi.Database;
import io.pumphouse.spi.Describing;
import io.pumphouse.spi.Sink;
import io.pumphouse.spi.SinkContext;
import io.pumphouse.spi.Source;
import io.pumphouse.spi.SourceContext;
import java.io.IOException;
import java.util.List;

/** Relational databases, through their JDBC drivers. */
public final class JdbcConnector implements Database, Describing {
    @Override
    public ConnectorSpec spec() {
        return new ConnectorSpec(
                "jdbc",
                List.of("sys_jdbc"),
                "Tails, polls, looks up, inserts into and merges into a database's tables.",
                List.of(Direction.values()),
                false,
                true,
                JdbcOptions.ALL,
                List.of(),
                List.of());
    }

    @Override
    public Delivery delivery(Direction direction, Options options) {
        if (direction == Direction.SOURCE) {
            return tails(options) ? Delivery.EXACTLY_ONCE : QuerySource.DELIVERY;
        }
        return JdbcSink.delivery(options);
    }

    private static boolean tails(Options options) {
        return options.isSet(DatabaseOptions.QUERY_COLUMN) && !options.isSet(DatabaseOptions.QUERY);
    }

    @Override
    public Source openSource(SourceContext context) throws IOException {
        Link link = link(context);
        return link.opening(
                () -> tails(context.options()) ? new TailSource(link, context) : new QuerySource(link, context));
    }

    @Override
    public Database.Table openTable(SourceContext context, List<Column> keys) throws IOException {
        Link link = link(context);
        return link.opening(() -> new LookupTable(link, context, keys));
    }

    @Override
    public Describing.Table describe(SourceContext context) throws IOException {
        try (Link link = link(context)) {
            return link.opening(() -> {
                RemoteTable table = RemoteTable.find(link, context.options().text(DatabaseOptions.TABLE_NAME));
                return new Describing.Table(
                        table.columns().stream().map(RemoteColumn::declared).toList(),
                        table.primaryKey(link).stream().map(RemoteColumn::name).toList());
            });
        }
    }

    @Override
    public Source runOnce(SourceContext context, String id) throws IOException {
        return new OnceSource(link(context), context, id);
    }

    @Override
    public Sink openSink(SinkContext context) throws IOException {
        return new JdbcSink(Link.to(context.writer(), context.options(), context.sandbox()), context);
    }

    private static Link link(SourceContext context) throws IOException {
        return Link.to(context.reader(), context.options(), context.sandbox());
    }
}
