package io.pumphouse.connector.jdbc;

import io.pumphouse.model.Json;
import io.pumphouse.model.option.DatabaseOptions;
import io.pumphouse.model.option.Direction;
import io.pumphouse.model.option.Options;
import io.pumphouse.model.plan.Merge;
import io.pumphouse.model.report.Delivery;
import io.pumphouse.model.report.Guarantee;
import io.pumphouse.spi.Marker;
import io.pumphouse.spi.Sink;
import io.pumphouse.spi.SinkContext;
import io.pumphouse.spi.TroubleException;
import io.pumphouse.spi.batch.Batch;
import java.io.IOException;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Writes each round in one transaction, with its marker. */
final class JdbcSink implements Sink {
    /** A constraint that waited for the commit would fail the round, and not a row. A dead pod's locks must not last for hours. */
    private static final String POSTGRES_ROUND =
            "SET CONSTRAINTS ALL IMMEDIATE; SET LOCAL tcp_keepalives_idle = 20; SET LOCAL tcp_keepalives_interval = 5; SET LOCAL tcp_keepalives_count = 4";

    private final Link link;
    private final SinkContext context;
    private final String layout;
    private @Nullable Markers markers;
    private @Nullable RowWriter writer;
    private boolean hasSavepoints;

    JdbcSink(Link link, SinkContext context) {
        this.link = link;
        this.context = context;
        layout = Json.fingerprint(context.columns());
    }

    static Delivery delivery(Options options) {
        return JdbcOptions.exactlyOnce(options)
                ? Delivery.EXACTLY_ONCE
                : new Delivery(Guarantee.AT_LEAST_ONCE, "DELIVERY is AT_LEAST_ONCE, so the database keeps no marker");
    }

    @Override
    public Delivery delivery() {
        return delivery(link.options);
    }

    /** What was prepared is the state's id and the layout of its rows. */
    @Override
    public Optional<Marker> recover(@Nullable String prepared) throws IOException {
        String[] last = prepared == null ? new String[0] : prepared.split(" ", 2);
        return link.attempt(() -> {
            // After an edit it may be opened only to finish, with the old table and the new columns.
            if (last.length < 2 || last[1].equals(layout)) {
                writer();
            }
            if (!JdbcOptions.exactlyOnce(link.options)) {
                return Optional.empty();
            }
            markers = new Markers(link, context.writer());
            return last.length < 2 ? Optional.empty() : markers.settle(last[0]);
        });
    }

    private RowWriter writer() throws SQLException {
        if (writer == null) {
            writer = link.options.isSet(DatabaseOptions.STATEMENT)
                    ? Command.written(link, link.options.text(DatabaseOptions.STATEMENT), context.columns())
                    : forTable(RemoteTable.find(link, TailedTable.name(link.options)));
            hasSavepoints = link.dialect != Dialect.TERADATA
                    && link.connection().getMetaData().supportsSavepoints();
            link.commit();
        }
        return writer;
    }

    private RowWriter forTable(RemoteTable table) throws SQLException {
        if (link.dialect == Dialect.MYSQL) {
            requireTransactions(table);
        }
        Optional<Merge> merge = Merge.of(link.options);
        if (merge.isPresent()) {
            return new MergeWriter(link, table, merge.get(), context.columns());
        }
        List<RemoteColumn> columns = table.matching(context.columns(), Direction.SINK);
        return link.dialect == Dialect.POSTGRES && CopyWriter.suits(link, table, context.columns(), columns)
                ? new CopyWriter(link, table, columns)
                : Command.insert(link, table, columns);
    }

    private void requireTransactions(RemoteTable table) throws SQLException {
        String engine =
                "SELECT t.ENGINE FROM information_schema.TABLES t JOIN information_schema.ENGINES e ON e.ENGINE = t.ENGINE WHERE t.TABLE_SCHEMA = ? AND t.TABLE_NAME = ? AND e.TRANSACTIONS <> 'YES'";
        try (Cursor found = new Cursor(link, engine, 1, List.of(table.catalog(link), table.name()))) {
            if (found.result.next()) {
                throw TroubleException.misconfigured(table + " is " + found.result.getString(1)
                        + ", which cannot undo a batch, so rows would repeat; make it InnoDB");
            }
        }
    }

    @Override
    public void write(Batch batch, Refusals refusals) throws IOException {
        try {
            RowWriter rows = writer();
            if (!link.inTransaction() && link.dialect == Dialect.POSTGRES) {
                link.execute(POSTGRES_ROUND);
            }
            int atOnce = hasSavepoints ? batch.count() : 1;
            for (int from = 0; from < batch.count(); from += atOnce) {
                write(rows, batch.slice(from, from + atOnce), refusals, false);
            }
        } catch (SQLException e) {
            throw Failures.of(e, link.dialect);
        }
    }

    /** Rows that fail together are undone and tried in halves, until the one at fault stands alone. */
    private void write(RowWriter rows, Batch batch, Refusals refusals, boolean again) throws SQLException {
        Connection connection = link.connection();
        Savepoint before = hasSavepoints ? connection.setSavepoint() : null;
        try {
            rows.write(batch);
            release(before);
        } catch (SQLException e) {
            if (!Failures.isOfARow(e, link.dialect)) {
                throw e;
            }
            if (before != null) {
                connection.rollback(before);
                release(before);
            }
            if (batch.count() > 1) {
                write(rows, batch.slice(0, batch.count() / 2), refusals, false);
                write(rows, batch.slice(batch.count() / 2, batch.count()), refusals, false);
            } else if (!again && rows instanceof MergeWriter) {
                // Another writer may have inserted the key a moment before, and now it matches.
                write(rows, batch, refusals, true);
            } else {
                refusals.refuse(batch.rows()[0], Failures.message(e));
            }
        }
    }

    private void release(@Nullable Savepoint savepoint) throws SQLException {
        if (savepoint != null && link.dialect != Dialect.ORACLE && link.dialect != Dialect.SQL_SERVER) {
            link.connection().releaseSavepoint(savepoint);
        }
    }

    @Override
    public void flush() {}

    @Override
    public String prepare(Marker marker, boolean last) throws IOException {
        return link.attempt(() -> {
            if (markers != null) {
                markers.advance(marker);
            }
            return marker.stateId() + " " + layout;
        });
    }

    @Override
    public void commit() throws IOException {
        try {
            link.commit();
        } catch (SQLException e) {
            throw Failures.of(e, link.dialect);
        }
    }

    @Override
    public void close() throws IOException {
        link.close();
    }
}
