package io.pumphouse.cli.discover;

import static java.util.Objects.requireNonNullElse;

import io.pumphouse.cli.console.CommandFailure;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where to look.
 *
 * @param connector the type of server that it needs
 * @param server a name, as a ForeignStream gives it
 * @param serverOptions null unless that server is to be made
 */
public record Site(
        String name,
        String namespace,
        String connector,
        String server,
        @Nullable Map<String, String> serverOptions,
        Map<String, String> streamOptions) {
    private static final int LONGEST_NAME = 50;

    public static Site file(Path file, String namespace, Map<String, String> options) {
        if (!Files.isRegularFile(file)) {
            throw new CommandFailure(file + " is not a file");
        }
        String name = String.valueOf(file.getFileName());
        Map<String, String> all = new LinkedHashMap<>();
        all.put("DIRECTORY", requireNonNullElse(file.getParent(), ".").toString());
        all.put("FILENAME_PATTERN", name.replaceAll("[\\\\.\\[\\]{}()*+?^$|]|^ | $", "\\\\$0"));
        all.putAll(options);
        return new Site(
                resourceName(name.replaceFirst("(?s)(?<=.)\\..*", "")), namespace, "file", "FILE_SERVER", null, all);
    }

    /**
     * A topic or a table.
     *
     * @param key the option that names it
     * @param server null to make one of the options
     */
    public static Site remote(
            String connector,
            String key,
            String value,
            String namespace,
            @Nullable String server,
            Map<String, String> options) {
        String name = resourceName(value);
        Map<String, String> own = new LinkedHashMap<>(Map.of(key, value));
        if (server == null) {
            return new Site(name, namespace, connector, name + "-" + connector, options, own);
        }
        own.putAll(options);
        return new Site(name, namespace, connector, server, null, own);
    }

    public Site named(String other) {
        return new Site(other, namespace, connector, server, serverOptions, streamOptions);
    }

    /** One that SQL can write with no quotes. */
    private static String resourceName(String text) {
        String name = Normalizer.normalize(text, Normalizer.Form.NFKD)
                .replaceAll("\\p{M}", "")
                .toLowerCase(Locale.ROOT)
                .replaceAll("[^a-z0-9]+", "-")
                .replaceFirst("^-", "");
        String lettered = name.matches("[a-z].*") ? name : "rows-" + name;
        return lettered.substring(0, Math.min(lettered.length(), LONGEST_NAME)).replaceFirst("-$", "");
    }
}
