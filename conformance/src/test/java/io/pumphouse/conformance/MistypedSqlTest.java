package io.pumphouse.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import io.pumphouse.engine.step.Receiver;
import io.pumphouse.model.option.OptionValue;
import io.pumphouse.planner.sql.SqlException;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Whatever is typed, it is either refused with a position or it runs. */
class MistypedSqlTest {
    private static final List<String> ATOMS = List.of(
            "ts",
            "i",
            "d",
            "f",
            "v",
            "b",
            "ROWTIME",
            "NULL",
            "1",
            "2.5",
            "1e0",
            "'1'",
            "X'00'",
            "TRUE",
            "DATE '2026-01-01'",
            "TIME '10:00:00'",
            "INTERVAL '1' DAY",
            "INTERVAL '1' YEAR",
            "COUNT(*)",
            "*",
            "s.*",
            "$(x)",
            "$(x AS INT)");
    private static final List<String> FORMS = List.of("""
            @ + @;@ - @;@ * @;@ / @;@ % @;-@;@ || @;@ = @;@ < @;@ AND @;NOT @;@ IS NULL;@ IS DISTINCT FROM @;@ IN (@, @)
            @ BETWEEN @ AND @;@ LIKE @;CASE WHEN @ THEN @ ELSE @ END;CASE @ WHEN @ THEN @ END;CASE @ WHEN @, @ THEN @ END
            COALESCE(@, @);NULLIF(@, @);ABS(@);FLOOR(@);CEIL(@ TO DAY);FLOOR(@ TO EPOCH);TRIM(@);TRIM(LEADING FROM @)
            SUBSTRING(@, @);ARRAY[@, @][@];MAP[@, @][@];CARDINALITY(ARRAY[@]);ROW(@, @);(@).x;(@ - @) HOUR;INTERVAL (@) HOUR
            CAST(@ AS DECIMAL(30,2));CAST(@ AS REAL);CAST(@ AS TIMESTAMP(9));CAST(@ AS TIME(0));CAST(@ AS CHAR(2));CAST(@ AS BOOLEAN)
            CAST(ROW(@) AS ROW(a ARRAY<INT>)).a[1];SUM(@);MIN(@);AVG(@) FILTER (WHERE @);EXTRACT(DAY FROM @);@ @;@, @;MOD(@)
            (SELECT @);@ = ANY (@);UNIX_TIMESTAMP(@);POSITION(@ IN @);ARRAY[];x -> @""".split("[;\n]"));

    @Property(tries = 3000, seed = "4")
    void itIsRefusedOrItRuns(@ForAll long seed) {
        Random random = new Random(seed);
        Session session = new Session()
                .stream("s", "ts TIMESTAMP, i INT, d DECIMAL(20,2), f DOUBLE, v VARCHAR, b BOOLEAN").stream(
                        "t", "r VARCHAR");
        session.variables.put("x", new OptionValue("3", false, false));
        String sql = "INSERT INTO t SELECT STREAM CAST(" + expression(random, 2) + " AS VARCHAR) FROM s"
                + (random.nextInt(4) == 0 ? " GROUP BY FLOOR(ts TO DAY), " + expression(random, 0) : "");
        try {
            session.pump(sql);
        } catch (SqlException e) {
            assertThat(e.column()).as(sql).isBetween(1, sql.length() + 1);
            return;
        } catch (RuntimeException e) {
            throw new AssertionError(sql, e);
        }
        session.send(List.of("2026-01-01|3|-1.25|0.5|7|true"));
        session.watermark(Receiver.END_OF_TIME);
        assertThat(session.output.size() + session.badRows.size()).as(sql).isEqualTo(1);
    }

    private static String expression(Random random, int depth) {
        if (depth == 0 || random.nextInt(depth == 1 ? 2 : 20) == 0) {
            return ATOMS.get(random.nextInt(ATOMS.size()));
        }
        return Pattern.compile("@")
                .matcher("(" + FORMS.get(random.nextInt(FORMS.size())) + ")")
                .replaceAll(hole -> Matcher.quoteReplacement(expression(random, depth - 1)));
    }
}
