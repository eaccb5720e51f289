package io.pumphouse.local.sim;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pumphouse.model.catalog.FormatSpec;
import io.pumphouse.model.option.Direction;
import io.pumphouse.model.option.OptionSpec;
import io.pumphouse.model.option.OptionType;
import io.pumphouse.model.option.Options;
import io.pumphouse.spi.Field;
import io.pumphouse.spi.Format;
import io.pumphouse.spi.Formatter;
import io.pumphouse.spi.Parser;
import io.pumphouse.spi.batch.BytesVector;
import io.pumphouse.spi.batch.LongVector;
import io.pumphouse.spi.batch.RowBuffer;
import java.util.List;

/** Reads a {@link Topic}'s records. With the option SEPARATOR it reads others. */
final class SimFormat implements Format {
    @Override
    public FormatSpec spec() {
        return new FormatSpec("SIM", "", List.of(Direction.SOURCE), "", List.of());
    }

    @Override
    public Parser parser(List<Field> fields, Options options) {
        String separator =
                options.text(OptionSpec.of("SEPARATOR", OptionType.TEXT, "").byDefault(","));
        return new Parser() {
            @Override
            public void parseMessage(byte[] bytes, int from, int to, RowBuffer rows) {
                String[] parts = new String(bytes, from, to - from, UTF_8).split(separator, -1);
                if (parts[0].startsWith("~")) {
                    rows.rejectPart(bytes, from + 1, to, "only a part of it is kept");
                    return;
                }
                if (parts.length != 3) {
                    rows.reject(bytes, from, to, "it does not have three fields");
                    return;
                }
                int row = rows.begin();
                ((LongVector) rows.columns[0])
                        .set(row, SimScheduler.START_MICROS + Long.parseLong(parts[0]) * 1_000_000);
                ((BytesVector) rows.columns[1]).set(row, parts[1]);
                ((LongVector) rows.columns[2]).set(row, Long.parseLong(parts[2]));
                rows.accept(bytes, from, to);
            }

            @Override
            public int parseStream(byte[] bytes, int from, int to, boolean last, RowBuffer rows) {
                throw new UnsupportedOperationException();
            }

            @Override
            public String progress() {
                return "";
            }

            @Override
            public void resume(String progress) {}
        };
    }

    @Override
    public Formatter formatter(List<Field> fields, Options options) {
        throw new UnsupportedOperationException();
    }
}
