package io.pumphouse.images;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SlimJarTest {
    @TempDir
    Path folder;

    @Test
    void unpacksThisPlatformsLibraryAndDropsTheOthers() throws IOException {
        assertThat(slim(
                        "A.class",
                        "librocksdbjni-linux64.so",
                        "librocksdbjni-linux64-musl.so",
                        "librocksdbjni-win64.dll"))
                .containsExactly("A.class");
        assertThat(Layers.filesUnder(folder.resolve("native")))
                .containsExactly(folder.resolve("native/librocksdbjni-linux64.so"));
    }

    @Test
    void dropsASignatureButKeepsLibrariesThatLoadOnlyFromTheJar() throws IOException {
        assertThat(slim("META-INF/SELF.SF", "META-INF/SELF.RSA", "META-INF/native/libother.so"))
                .containsExactly("META-INF/native/libother.so");
    }

    private List<String> slim(String... entries) throws IOException {
        Path jar = folder.resolve("in.jar");
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(jar))) {
            for (String entry : entries) {
                out.putNextEntry(new ZipEntry(entry));
            }
        }
        Path slim = folder.resolve("out.jar");
        SlimJar.write(jar, slim, Files.createDirectory(folder.resolve("native")), Architecture.AMD64);
        try (ZipFile zip = new ZipFile(slim.toFile())) {
            return zip.stream().map(ZipEntry::getName).toList();
        }
    }
}
