package io.pumphouse.cli.testing.standin;

import io.pumphouse.spi.Parser;
import io.pumphouse.spi.batch.RowBuffer;
import java.util.function.Supplier;

/** Something that arrives in a stream, or is in a table. */
public sealed interface Input {
    /** The parser is asked for only if there are bytes to read. */
    void readInto(RowBuffer rows, Supplier<Parser> parser);

    /** A row that needs no parser. {@code place} and {@code number} say where it came from. */
    record Values(Row row, String place, long number) implements Input {
        @Override
        public void readInto(RowBuffer rows, Supplier<Parser> parser) {
            rows.describePlacesAs(place);
            rows.at(number);
            row.addTo(rows);
        }
    }

    /** All of a file or a connection. */
    record Text(byte[] bytes, String place) implements Input {
        @Override
        public void readInto(RowBuffer rows, Supplier<Parser> parser) {
            rows.describePlacesAs(place);
            parser.get().parseStream(bytes, 0, bytes.length, true, rows);
        }
    }

    /** One message of a broker. */
    record Message(byte[] bytes, String place, long number) implements Input {
        @Override
        public void readInto(RowBuffer rows, Supplier<Parser> parser) {
            rows.describePlacesAs(place);
            rows.at(number);
            parser.get().parseMessage(bytes, 0, bytes.length, rows);
        }
    }
}
