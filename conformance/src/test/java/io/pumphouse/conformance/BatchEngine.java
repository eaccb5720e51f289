package io.pumphouse.conformance;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** H2, which knows nothing of streams, and what counts as agreeing with it. */
final class BatchEngine implements AutoCloseable {
    private static final String DATA_EXCEPTION = "22";
    private static final int INVALID_VALUE = 90008;

    private final Connection connection;

    BatchEngine() throws SQLException {
        connection = DriverManager.getConnection("jdbc:h2:mem:;TIME ZONE=UTC");
    }

    void table(String name, List<RandomRow> rows) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute("CREATE TABLE %s (ms BIGINT, %s)".formatted(name, RandomRow.COLUMNS));
        }
        String places = ", ?".repeat(RandomColumn.values().length);
        try (PreparedStatement insert =
                connection.prepareStatement("INSERT INTO " + name + " VALUES (?, ?" + places + ")")) {
            for (RandomRow row : rows) {
                insert.setLong(1, row.millis());
                insert.setInt(2, row.id());
                for (int i = 0; i < row.values().size(); i++) {
                    insert.setString(3 + i, row.values().get(i));
                }
                insert.execute();
            }
        }
    }

    List<List<Object>> query(String sql) throws SQLException {
        List<List<Object>> rows = new ArrayList<>();
        try (Statement statement = connection.createStatement();
                ResultSet result = statement.executeQuery(sql)) {
            while (result.next()) {
                List<Object> row = new ArrayList<>();
                for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                    boolean time = result.getMetaData().getColumnType(i) == Types.TIMESTAMP;
                    row.add(time ? result.getObject(i, LocalDateTime.class) : result.getObject(i));
                }
                rows.add(row);
            }
        }
        return rows;
    }

    /** The id and the value for one row of a; empty where it fails, or is a number that is not finite. */
    Optional<List<Object>> evaluate(Term term, int id) throws SQLException {
        try {
            return Optional.of(query("SELECT id, " + term.theirs() + " FROM a WHERE id = " + id)
                            .get(0))
                    .filter(row -> !(row.get(1) instanceof Double number) || Double.isFinite(number));
        } catch (SQLException e) {
            if (e.getSQLState().startsWith(DATA_EXCEPTION) || e.getErrorCode() == INVALID_VALUE) {
                return Optional.empty();
            }
            throw e;
        }
    }

    static boolean agrees(String ours, List<Object> theirs) {
        String[] values = ours.split(" \\| ", -1);
        return IntStream.range(0, theirs.size()).allMatch(i -> same(values[i], theirs.get(i)));
    }

    /** Only floating numbers may differ at all, since the engines add them in different orders. */
    private static boolean same(String ours, Object theirs) {
        if (theirs == null || ours.equals("NULL")) {
            return theirs == null && ours.equals("NULL");
        }
        if (theirs instanceof Double number) {
            return Math.abs(Double.parseDouble(ours) - number) <= 1e-11 * Math.abs(number);
        }
        if (theirs instanceof Number number) {
            return new BigDecimal(ours).compareTo(new BigDecimal(number.toString())) == 0;
        }
        if (theirs instanceof LocalDateTime time) {
            return LocalDateTime.parse(ours.replace(' ', 'T')).equals(time);
        }
        return theirs instanceof Boolean ? ours.equalsIgnoreCase(theirs.toString()) : ours.equals(theirs);
    }

    @Override
    public void close() throws SQLException {
        connection.close();
    }
}
