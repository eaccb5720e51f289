package io.pumphouse.bench;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.ObjectMapper;
import de.siegmar.fastcsv.reader.CsvReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** How a row is written as a line. Each name is that of a format in both engines. */
enum Encoding {
    JSON {
        @Override
        void lines(Input input, long size, Consumer<String> to) {
            Random random = new Random(size);
            input.generate(size, row -> {
                try {
                    to.accept(MAPPER.writeValueAsString(input.reordered() ? shuffled(row, random) : row));
                } catch (JsonProcessingException e) {
                    throw new UncheckedIOException(e);
                }
            });
        }

        @Override
        List<String> read(String line) throws IOException {
            List<String> values = new ArrayList<>();
            try (JsonParser json = MAPPER.createParser(line)) {
                for (JsonToken token = json.nextValue(); token != null; token = json.nextValue()) {
                    if (token.isScalarValue()) {
                        values.add(json.getText());
                    }
                }
            }
            return values;
        }
    },
    CSV {
        @Override
        void lines(Input input, long size, Consumer<String> to) {
            input.generate(
                    size,
                    row -> to.accept(row.entrySet().stream()
                            .map(field -> cell(field.getKey(), field.getValue()))
                            .collect(Collectors.joining(","))));
        }

        // Only the notes can hold a comma or a quote.
        private static String cell(String name, @Nullable Object value) {
            if (value == null) {
                return "";
            }
            return name.equals("note") ? '"' + value.toString().replace("\"", "\"\"") + '"' : value.toString();
        }

        @Override
        List<String> read(String line) throws IOException {
            try (var reader = CsvReader.builder().ofCsvRecord(line)) {
                return reader.iterator().next().getFields();
            }
        }
    };

    private static final ObjectMapper MAPPER = new ObjectMapper();

    abstract void lines(Input input, long size, Consumer<String> to);

    /** The values of a row, in the order of its columns. */
    abstract List<String> read(String line) throws IOException;

    String lowerCase() {
        return name().toLowerCase(Locale.ROOT);
    }

    private static Map<String, @Nullable Object> shuffled(Map<String, @Nullable Object> row, Random random) {
        List<String> names = new ArrayList<>(row.keySet());
        Collections.shuffle(names, random);
        Map<String, @Nullable Object> shuffled = new LinkedHashMap<>();
        names.forEach(name -> shuffled.put(name, row.get(name)));
        return shuffled;
    }
}
