package io.pumphouse.bench;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import de.siegmar.fastcsv.reader.CsvReader;
import java.io.IOException;
import java.util.List;
import java.util.Locale;

/** How a row is written as a line. Each name is that of a format in both engines. */
enum Encoding {
    JSON {
        @Override
        String write(Orders.Order order) {
            return "{\"order_id\":" + order.id() + ",\"ts\":\"" + order.time() + "\",\"customer\":\"" + order.customer()
                    + "\",\"country\":\"" + order.country() + "\",\"product\":\"" + order.product() + "\",\"quantity\":"
                    + order.quantity() + ",\"price\":" + order.price() + ",\"note\":\"" + order.note() + "\"}";
        }

        @Override
        List<String> read(String line) throws IOException {
            return MAPPER.readTree(line).valueStream().map(JsonNode::asText).toList();
        }
    },
    CSV {
        @Override
        String write(Orders.Order order) {
            return order.id() + "," + order.time() + "," + order.customer() + "," + order.country() + ","
                    + order.product() + "," + order.quantity() + "," + order.price() + ",\"" + order.note() + "\"";
        }

        @Override
        List<String> read(String line) throws IOException {
            try (var reader = CsvReader.builder().ofCsvRecord(line)) {
                return reader.iterator().next().getFields();
            }
        }
    };

    private static final ObjectMapper MAPPER =
            new ObjectMapper().enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS);

    abstract String write(Orders.Order order);

    /** The values of a row, in the order of its columns. */
    abstract List<String> read(String line) throws IOException;

    String lowerCase() {
        return name().toLowerCase(Locale.ROOT);
    }
}
