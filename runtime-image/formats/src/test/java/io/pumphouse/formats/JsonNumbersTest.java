package io.pumphouse.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.pumphouse.formats.json.JsonFormat;
import io.pumphouse.model.type.Column;
import io.pumphouse.model.type.SqlType;
import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;

class JsonNumbersTest {
    private static final ObjectMapper JACKSON = new ObjectMapper();

    @Property(tries = 500, seed = "1")
    void passingOverDigitsTakesExactlyWhatJacksonDoes(
            @ForAll @Chars({'0', '1', '9', '.', 'e', '-'}) @StringLength(min = 1, max = 5) String number) {
        String record = "{\"a\":" + number + ",\"b\":" + number + "}";
        List<Column> columns = List.of(Column.nullable("a", SqlType.VARCHAR), Column.nullable("b", SqlType.VARCHAR));
        Reading reading = Reading.atEveryCut(new JsonFormat(), columns, Map.of(), record.getBytes(UTF_8));
        assertThat(reading.rows()).isEqualTo(isJson(record) ? List.of(number + "|" + number) : List.of());
    }

    private static boolean isJson(String record) {
        try {
            return JACKSON.readTree(record).isObject();
        } catch (JsonProcessingException e) {
            return false;
        }
    }
}
