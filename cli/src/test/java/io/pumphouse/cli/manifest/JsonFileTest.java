package io.pumphouse.cli.manifest;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class JsonFileTest {
    private final List<Finding> findings = new ArrayList<>();

    @Test
    void readsTabsEscapesAByteOrderMarkAndSeveralObjects() {
        String text = "\ufeff{\n\t\"a\":\t\"x\\/\\ud83d\\ude00\",\n\t\t\"b\":[1.0,null]\n}{\"c\":\"no\"}";

        List<Located> objects = JsonFile.read("a.json", text, findings::add);

        assertThat(JsonFile.matches(text)).isTrue();
        assertThat(objects)
                .map(object -> object.json().toString())
                .containsExactly("{\"a\":\"x/😀\",\"b\":[1,null]}", "{\"c\":\"no\"}");
        assertThat(objects.get(0).nearest(List.of("b")).line()).isEqualTo(3);
    }

    @Test
    void refusesWhatIsBrokenOrTooDeepWithoutQuotingIt() {
        JsonFile.read("a.json", "{\"user\": \"pat\",\n\"password\": hunter2}", findings::add);
        JsonFile.read("a.json", "{\"a\": [1,", findings::add);
        JsonFile.read("a.json", "{\"a\":".repeat(100_000), findings::add);

        assertThat(findings).map(Finding::line).containsExactly(2, 1, 1);
        assertThat(findings.toString()).contains("64 levels").doesNotContain("hunter2");
    }
}
