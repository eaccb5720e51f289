package io.pumphouse.cli.manifest;

import com.fasterxml.jackson.databind.JsonNode;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.CustomResource;
import io.pumphouse.crds.Api;
import io.pumphouse.planner.api.Outcome;
import io.pumphouse.planner.api.Problem;
import io.pumphouse.planner.api.Reason;
import io.pumphouse.planner.api.ResourceId;
import io.pumphouse.planner.api.Resources;
import io.pumphouse.planner.api.Spelling;
import io.pumphouse.planner.api.Verdict;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The resources in some files, and what is wrong with them. */
public final class Manifests {
    private final String defaultNamespace;
    private final boolean startAll;
    private final List<Finding> findings = new ArrayList<>();
    private final List<HasMetadata> resources = new ArrayList<>();
    private final Map<String, Manifest> byIdentity = new HashMap<>();

    private Manifests(String defaultNamespace, boolean startAll) {
        this.startAll = startAll;
        this.defaultNamespace = defaultNamespace;
    }

    /**
     * Reads files, folders and {@code -}. Whatever goes wrong is a finding.
     *
     * @param startAll takes the state of every pump and writer to be Started
     */
    public static Manifests read(
            List<Path> paths, InputStream standardInput, String defaultNamespace, boolean startAll) {
        Manifests manifests = new Manifests(defaultNamespace, startAll);
        paths.forEach(new ManifestFiles(standardInput, manifests.findings::add, manifests::addFile)::read);
        if (manifests.isWellFormed() && manifests.resources.stream().noneMatch(CustomResource.class::isInstance)) {
            String where = paths.stream().map(Path::toString).collect(Collectors.joining(", "));
            manifests.findings.add(Finding.error(
                    where,
                    0,
                    "no resource of " + Kind.PUMP.apiVersion()
                            + " found; in a folder, *.yaml, *.yml and *.json are read"));
        }
        return manifests;
    }

    public Resources resources() {
        return Resources.of(resources);
    }

    /** Whether a cluster would have stored all of it. */
    public boolean isWellFormed() {
        return findings.stream().noneMatch(Finding::isError);
    }

    /** What reading found, and what planning found, in the order of the files. */
    public List<Finding> findings(Outcome outcome) {
        List<Finding> all = new ArrayList<>(findings);
        outcome.verdicts().forEach((id, verdict) -> {
            Manifest manifest = byIdentity.get(id.toString());
            if (manifest == null) {
                return;
            }
            verdict.errors().stream()
                    .filter(error -> !isEcho(error, outcome))
                    .forEach(error -> manifest.locate(error, true).ifPresent(all::add));
            verdict.warnings()
                    .forEach(warning -> manifest.locate(warning, false).ifPresent(all::add));
            if (verdict.standing() == Verdict.Standing.EDIT_HELD) {
                all.add(manifest.remark(
                        "the edit is held as " + verdict.reason() + "; the last accepted spec stays in force", false));
            }
        });
        // Beside an error, waiting is only its consequence.
        if (all.stream().noneMatch(Finding::isError)) {
            outcome.verdicts().forEach((id, verdict) -> waiting(id, verdict).ifPresent(all::add));
        }
        all.sort(Finding.BY_PLACE);
        return all;
    }

    /** A status repeats the error of what its resource refers to. Here that error has a line of its own. */
    private static boolean isEcho(Problem error, Outcome outcome) {
        int end = error.message().indexOf(" cannot be used: ");
        return error.reason() == Reason.MISSING_REFERENCE
                && end > 0
                && outcome.verdicts().keySet().stream()
                        .map(ResourceId::toString)
                        .anyMatch(error.message().substring(0, end)::equals);
    }

    private Optional<Finding> waiting(ResourceId id, Verdict verdict) {
        return Optional.ofNullable(byIdentity.get(id.toString()))
                .filter(unused -> verdict.standing() == Verdict.Standing.WAITING)
                .map(manifest -> manifest.remark("Waiting: " + verdict.message(), false));
    }

    private void addFile(ManifestFiles.Text text) {
        List<Located> documents = JsonFile.matches(text.content())
                ? JsonFile.read(text.file(), text.content(), findings::add)
                : YamlFile.read(text.file(), text.content(), findings::add);
        documents.forEach(document -> addDocument(text, document));
    }

    private void addDocument(ManifestFiles.Text text, Located document) {
        JsonNode json = document.json();
        String word = json.path("kind").asText();
        String apiVersion = json.path("apiVersion").asText();
        String group = apiVersion.replaceFirst("/.*", "");
        boolean ourGroup = Spelling.nearest(group, Stream.of(Api.GROUP)).isPresent();
        if (!text.named() && apiVersion.isEmpty() && !json.has("metadata")) {
            return;
        }
        if (word.endsWith("List") && json.path("items").isArray()) {
            document.nearest(List.of("items")).children().values().forEach(item -> addDocument(text, item));
        } else if (Kind.named(word).isPresent() && (ourGroup || !group.contains("."))) {
            add(
                    new Manifest(text.file(), document, Kind.named(word).get()),
                    Kind.named(word).get(),
                    apiVersion,
                    word);
        } else if (ourGroup) {
            addUnknownKind(text.file(), document, word, apiVersion);
        } else if (text.named() && !json.isNull() && (word.isEmpty() || apiVersion.isEmpty())) {
            findings.add(Finding.error(
                    text.file(), document.line(), "this is not a resource: it needs apiVersion and kind"));
        }
    }

    private void addUnknownKind(String file, Located document, String word, String apiVersion) {
        Optional<Kind> meant = Spelling.nearest(word, Kind.words().stream()).flatMap(Kind::named);
        if (meant.isPresent()) {
            add(new Manifest(file, document, meant.get()), meant.get(), apiVersion, word);
            return;
        }
        String kinds = Stream.of(Kind.values())
                .filter(kind -> !kind.isCore())
                .map(Kind::toString)
                .collect(Collectors.joining(", "));
        findings.add(new Finding(
                file,
                document.nearest(List.of("kind")).line(),
                word.isEmpty()
                        ? ""
                        : word + "/" + document.json().at("/metadata/name").asText(),
                "kind must be one of " + kinds,
                true));
    }

    private void add(Manifest manifest, Kind kind, String apiVersion, String word) {
        if (!word.equals(kind.toString())) {
            manifest.refuse(List.of("kind"), "unknown kind " + word + "; did you mean " + kind + "?");
        }
        if (!apiVersion.equals(kind.apiVersion())) {
            manifest.refuse(List.of("apiVersion"), "apiVersion must be " + kind.apiVersion());
        }
        if (startAll) {
            manifest.start();
        }
        manifest.resource(defaultNamespace).ifPresent(resource -> {
            Manifest earlier = byIdentity.putIfAbsent(kind + " " + Resources.nameOf(resource), manifest);
            if (earlier == null) {
                resources.add(resource);
            } else {
                manifest.refuse(
                        List.of("metadata", "name"),
                        "already defined at " + earlier.place() + "; remove or rename one");
            }
        });
        manifest.refusals().forEach(findings::add);
    }
}
