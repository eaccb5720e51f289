package io.pumphouse.images;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LayersTest {
    @Test
    void stagesAgainOnlyWhenAnInputChanges(@TempDir Path folder) throws IOException {
        Layers layers = new Layers(folder.resolve("layers"));
        List<Path> inputs = List.of(Files.writeString(folder.resolve("input"), "one"));
        List<Path> written = new ArrayList<>();

        Path first = layers.stage("app", inputs, "", written::add);
        assertThat(layers.stage("app", inputs, "", written::add)).isEqualTo(first);
        assertThat(written).hasSize(1);

        Files.writeString(inputs.get(0), "two");
        assertThat(layers.stage("app", inputs, "", written::add)).isNotEqualTo(first);
        assertThat(first).doesNotExist();
    }
}
