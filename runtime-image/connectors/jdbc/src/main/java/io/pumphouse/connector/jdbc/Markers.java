package io.pumphouse.connector.jdbc;

import static java.util.Objects.requireNonNull;

import io.pumphouse.model.MemberId;
import io.pumphouse.model.report.Trouble;
import io.pumphouse.spi.Marker;
import io.pumphouse.spi.TroubleException;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The marker table: for each writer and each of its states, the last round that was committed. */
final class Markers {
    private static final long NONE = -1;

    private final Link link;
    private final String writer;
    private final String table;
    /** What this writer takes each state's row to hold. Any other value there means another writer. */
    private final Map<String, Long> known = new HashMap<>();

    Markers(Link link, MemberId writer) throws SQLException {
        this.link = link;
        this.writer = writer.toString();
        table = findOrCreate();
        link.commit();
    }

    private String findOrCreate() throws SQLException {
        String typed = link.options.text(JdbcOptions.MARKER_TABLE);
        String name = RemoteTable.quote(
                link.dialect,
                RemoteTable.spellings(link.options.find(JdbcOptions.SCHEMA_NAME), typed)
                        .get(0));
        String definition = " (writer VARCHAR(400) NOT NULL, state_id VARCHAR(64) NOT NULL, round_end "
                + link.dialect.wholeNumber() + " NOT NULL, PRIMARY KEY (writer, state_id))";
        String fix =
                "exactly once needs a marker table. Set DELIVERY to AT_LEAST_ONCE, or run this and grant SELECT, INSERT and UPDATE on it: CREATE TABLE "
                        + name + definition;
        try {
            Optional<RemoteTable> existing = find(typed);
            String found = (existing.isPresent() ? existing.get() : create(typed, definition)).sql();
            link.execute("UPDATE " + found + " SET round_end = round_end WHERE 1 = 0");
            return found;
        } catch (SQLException e) {
            if (!RemoteTable.isMissing(e, link.dialect)) {
                throw e;
            }
            throw new TroubleException(
                    Trouble.Reason.MISCONFIGURED, fix + ". The database says: " + Failures.message(e), e);
        }
    }

    private Optional<RemoteTable> find(String typed) throws SQLException {
        try {
            return Optional.of(RemoteTable.find(link, typed));
        } catch (SQLException e) {
            if (!RemoteTable.isMissing(e, link.dialect)) {
                throw e;
            }
            return Optional.empty();
        }
    }

    /** The schema may need another spelling, and another writer may be creating the table too. */
    private RemoteTable create(String typed, String definition) throws SQLException {
        SQLException first = null;
        for (List<String> parts : RemoteTable.spellings(link.options.find(JdbcOptions.SCHEMA_NAME), typed)) {
            try {
                link.execute("CREATE TABLE " + RemoteTable.quote(link.dialect, parts) + definition);
                link.commit();
                return RemoteTable.find(link, typed);
            } catch (SQLException e) {
                link.rollBack();
                Optional<RemoteTable> theirs = find(typed);
                if (theirs.isPresent()) {
                    return theirs.get();
                }
                first = first == null ? e : first;
            }
        }
        throw requireNonNull(first);
    }

    /** The last round of this state. Writing its row waits for a transaction that a killed writer left to be decided. */
    Optional<Marker> settle(String stateId) throws SQLException {
        try {
            if (lock(stateId) == 0) {
                insert(stateId, NONE);
            }
        } catch (SQLException e) {
            if (!Failures.isOfARow(e, link.dialect)) {
                throw e;
            }
            // That transaction has inserted the row, and has committed.
            link.rollBack();
        }
        long round;
        try (Cursor row = new Cursor(
                link,
                "SELECT round_end FROM " + table + " WHERE writer = ? AND state_id = ?",
                1,
                List.of(writer, stateId))) {
            round = row.result.next() ? row.result.getLong(1) : NONE;
        }
        link.commit();
        known.put(stateId, round);
        return round == NONE ? Optional.empty() : Optional.of(new Marker(stateId, round));
    }

    int lock(String stateId) throws SQLException {
        return update(
                "UPDATE " + table + " SET round_end = round_end WHERE writer = ? AND state_id = ?", writer, stateId);
    }

    /** Joins the open transaction. */
    void advance(Marker marker) throws SQLException {
        Long last = known.get(marker.stateId());
        int moved = update(
                "UPDATE " + table + " SET round_end = ? WHERE writer = ? AND state_id = ? AND round_end "
                        + (last == null ? "< ?" : "= ?"),
                marker.sequence(),
                writer,
                marker.stateId(),
                last == null ? marker.sequence() : last);
        if (moved == 0 && last != null) {
            throw new SQLException("another writer has committed in this one's name, or its marker was removed");
        }
        if (moved == 0 && lock(marker.stateId()) > 0) {
            throw new TroubleException(
                    Trouble.Reason.STATE_LOST,
                    "the database holds rows that this state has not sent, so going on would repeat them");
        }
        if (moved == 0) {
            insert(marker.stateId(), marker.sequence());
        }
        known.put(marker.stateId(), marker.sequence());
    }

    private void insert(String stateId, long round) throws SQLException {
        update("INSERT INTO " + table + " (writer, state_id, round_end) VALUES (?, ?, ?)", writer, stateId, round);
    }

    private int update(String sql, Object... values) throws SQLException {
        try (PreparedStatement statement = link.connection().prepareStatement(sql)) {
            for (int i = 0; i < values.length; i++) {
                statement.setObject(i + 1, values[i]);
            }
            return statement.executeUpdate();
        }
    }
}
