package io.pumphouse.images;

import com.google.cloud.tools.jib.api.CacheDirectoryCreationException;
import com.google.cloud.tools.jib.api.Containerizer;
import com.google.cloud.tools.jib.api.ImageReference;
import com.google.cloud.tools.jib.api.InvalidImageReferenceException;
import com.google.cloud.tools.jib.api.Jib;
import com.google.cloud.tools.jib.api.JibContainerBuilder;
import com.google.cloud.tools.jib.api.RegistryException;
import com.google.cloud.tools.jib.api.RegistryImage;
import com.google.cloud.tools.jib.api.TarImage;
import com.google.cloud.tools.jib.api.buildplan.Platform;
import com.google.cloud.tools.jib.frontend.CredentialRetrieverFactory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutionException;

/**
 * Writes {@code NAME.tar}, or pushes to {@code REGISTRY}, and leaves each image's full name in {@code NAME.image}. It
 * runs from the root of the checkout.
 */
public final class Images {
    private static final Path TARGET = Path.of("images/target");
    private static final String USER = "65532:65532";

    private final Optional<String> baseImage = setting("BASE_IMAGE");
    private final Optional<String> registry = setting("REGISTRY");
    private final Optional<String> tag = setting("TAG");

    private Images() {}

    public static void main(String[] arguments) throws Exception {
        try {
            new Images().buildAll();
        } catch (RegistryException | InvalidImageReferenceException e) {
            System.err.println(
                    e.getMessage() + "\nCheck BASE_IMAGE, REGISTRY and TAG, and the login in ~/.docker/config.json.");
            System.exit(1);
        }
    }

    private void buildAll()
            throws IOException, InterruptedException, ExecutionException, RegistryException,
                    InvalidImageReferenceException, CacheDirectoryCreationException {
        Layers layers = new Layers(TARGET.resolve("layers"));
        Optional<JavaLayer> java = baseImage.isEmpty() ? Optional.of(JavaLayer.stage(layers)) : Optional.empty();
        List<Image> images = new ArrayList<>(List.of(OperatorImage.stage(layers, java)));
        images.addAll(RuntimeImage.stage(layers, java));
        for (Image image : images) {
            String reference = registry.orElse("pumphouse.local") + "/pumphouse-" + image.name() + ":"
                    + tag.orElse(image.fingerprint(baseImage.orElse("")));
            container(image).containerize(destination(image, reference));
            Files.writeString(TARGET.resolve(image.name() + ".image"), reference + "\n");
            System.out.println(reference);
        }
    }

    private JibContainerBuilder container(Image image) throws IOException, InvalidImageReferenceException {
        JibContainerBuilder container = baseImage.isEmpty()
                ? Jib.fromScratch().addEnvironmentVariable("PATH", JavaLayer.HOME + "/bin")
                : baseImage.get().startsWith("tar://")
                        ? Jib.from(baseImage.get())
                        : Jib.from(withLogin(baseImage.get()));
        for (Path layer : image.layers()) {
            container.addFileEntriesLayer(Layers.entries(layer));
        }
        image.environment().forEach(container::addEnvironmentVariable);
        return container
                .setPlatforms(Set.of(new Platform(Architecture.ofHost().imageName(), "linux")))
                .addEnvironmentVariable("LANG", "C.UTF-8")
                // By default glibc keeps up to eight arenas a core, and each holds on to freed memory.
                .addEnvironmentVariable("MALLOC_ARENA_MAX", "2")
                .setUser(USER)
                .setEntrypoint(image.entrypoint());
    }

    private Containerizer destination(Image image, String reference)
            throws IOException, InvalidImageReferenceException {
        Path archive = TARGET.resolve(image.name() + ".tar");
        Files.deleteIfExists(archive);
        Containerizer destination = registry.isPresent()
                ? Containerizer.to(withLogin(reference))
                : Containerizer.to(TarImage.at(archive).named(reference));
        return destination.setApplicationLayersCache(TARGET.resolve("jib-cache"));
    }

    private static RegistryImage withLogin(String name) throws InvalidImageReferenceException {
        ImageReference reference = ImageReference.parse(name);
        return RegistryImage.named(reference)
                .addCredentialRetriever(CredentialRetrieverFactory.forImage(reference, event -> {})
                        .dockerConfig());
    }

    private static Optional<String> setting(String name) {
        return Optional.ofNullable(System.getenv(name)).filter(value -> !value.isBlank());
    }
}
