package io.pumphouse.bench;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * {@link Query#FILTER} as a program on Jackson's streaming API, to show what the library allows. It has no checkpoints,
 * checks no length and passes the time through as text. Takes the input's folder and the output's.
 */
public final class FilterByHand {
    private static final BigDecimal LEAST = BigDecimal.valueOf(100);

    private FilterByHand() {}

    public static void main(String[] args) throws IOException {
        JsonFactory json = new JsonFactoryBuilder().rootValueSeparator("\n").build();
        try (JsonParser in = json.createParser(Files.newInputStream(Path.of(args[0], "orders.json")));
                JsonGenerator out = json.createGenerator(Files.newOutputStream(Path.of(args[1], "results.json")))) {
            while (in.nextToken() != null) {
                filter(in, out);
            }
        }
    }

    private static void filter(JsonParser in, JsonGenerator out) throws IOException {
        long id = 0;
        String time = null;
        String customer = null;
        String country = null;
        BigDecimal quantity = null;
        BigDecimal price = null;
        for (String name = in.nextFieldName(); name != null; name = in.nextFieldName()) {
            if (in.nextToken() == JsonToken.VALUE_NULL) {
                continue;
            }
            switch (name) {
                case "order_id" -> id = in.getLongValue();
                case "ts" -> time = in.getText();
                case "customer" -> customer = in.getText();
                case "country" -> country = in.getText();
                case "quantity" -> quantity = BigDecimal.valueOf(in.getIntValue());
                case "price" -> price = in.getDecimalValue();
                default -> in.skipChildren();
            }
        }
        if (price != null && price.compareTo(LEAST) >= 0 && country != null && !country.equals("US")) {
            out.writeStartObject();
            out.writeNumberField("order_id", id);
            out.writeStringField("ts", time);
            out.writeStringField("customer", customer);
            out.writeStringField("country", country);
            out.writeNumberField("total", quantity == null ? null : price.multiply(quantity));
            out.writeEndObject();
        }
    }
}
