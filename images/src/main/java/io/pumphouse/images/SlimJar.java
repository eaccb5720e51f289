package io.pumphouse.images;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/**
 * A jar as an image holds it. Its native library lies beside it, where it loads from a read-only root; those of other
 * platforms are gone. So is its signature, which would keep its classes out of the ahead-of-time cache.
 */
final class SlimJar {
    private static final Pattern SIGNATURE = Pattern.compile("META-INF/[^/]+\\.(SF|RSA|DSA|EC)");
    private static final Pattern NATIVE = Pattern.compile(".*\\.(so|dll|dylib|jnilib|a)");

    private SlimJar() {}

    static void write(Path jar, Path slim, Path nativeFolder, Architecture architecture) throws IOException {
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            boolean unpacks = zip.stream().anyMatch(entry -> architecture.isLoadableLibrary(entry.getName()));
            if (!unpacks && zip.stream().noneMatch(SlimJar::isSignature)) {
                Files.copy(jar, slim);
                return;
            }
            try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(slim))) {
                for (ZipEntry entry : zip.stream().toList()) {
                    String name = entry.getName();
                    if (architecture.isLoadableLibrary(name)) {
                        Files.copy(
                                zip.getInputStream(entry),
                                nativeFolder.resolve(Path.of(name).getFileName()));
                    } else if (!isSignature(entry)
                            && !(unpacks && NATIVE.matcher(name).matches())) {
                        out.putNextEntry(new ZipEntry(entry));
                        zip.getInputStream(entry).transferTo(out);
                    }
                }
            }
        }
    }

    private static boolean isSignature(ZipEntry entry) {
        return SIGNATURE.matcher(entry.getName()).matches();
    }
}
