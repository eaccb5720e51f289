package io.pumphouse.images;

import java.util.Locale;

/** Images are built for the processor of the machine that builds them. */
enum Architecture {
    AMD64("librocksdbjni-linux64\\.so|.*[lL]inux/(amd64|x86_64)/lib(zstd-jni|snappyjava|lz4-java).*\\.so"),
    ARM64("librocksdbjni-linux-aarch64\\.so|.*[lL]inux/aarch64/lib(zstd-jni|snappyjava|lz4-java).*\\.so");

    private final String nativeEntry;

    Architecture(String nativeEntry) {
        this.nativeEntry = nativeEntry;
    }

    static Architecture ofHost() {
        return System.getProperty("os.arch").equals("aarch64") ? ARM64 : AMD64;
    }

    String imageName() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** Whether a jar's entry is a library for this processor whose owner also looks on {@code java.library.path}. */
    boolean isLoadableLibrary(String entry) {
        return entry.matches(nativeEntry);
    }
}
