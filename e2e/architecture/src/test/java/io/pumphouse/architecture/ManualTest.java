package io.pumphouse.architecture;

import static io.pumphouse.architecture.Checkout.ROOT;
import static io.pumphouse.architecture.Checkout.find;
import static io.pumphouse.architecture.Checkout.read;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.CaseFormat;
import io.pumphouse.model.report.Trouble;
import io.pumphouse.planner.api.Reason;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The manual leads nowhere that is not there, and leaves out nothing that a user can meet. */
class ManualTest {
    @Test
    void everyLinkResolvesAndEveryPageHasOne() throws IOException {
        List<String> broken = new ArrayList<>();
        Set<Path> linked = new HashSet<>();
        for (Path page : Checkout.files("", ".md")) {
            for (String link : find("]\\((?!\\w+:)([^)\\s]+)\\)", prose(page).replaceAll("`[^`\n]*`", ""))) {
                String[] parts = link.split("#", -1);
                Path target = parts[0].isEmpty()
                        ? page
                        : page.resolveSibling(parts[0]).normalize();
                if (!Files.exists(target)
                        || (parts.length > 1 && !anchors(target).contains(parts[1]))) {
                    broken.add(ROOT.relativize(page) + ": " + link);
                }
                if (!target.equals(page)) {
                    linked.add(target);
                }
            }
        }
        assertThat(broken).isEmpty();
        assertThat(linked).containsAll(Checkout.files("docs", ".md"));
    }

    private static String prose(Path page) {
        return read(page).replaceAll("(?ms)^ *```.*?^ *```", "");
    }

    /** As GitHub makes them. */
    private static Set<String> anchors(Path page) {
        Set<String> anchors = new HashSet<>();
        for (String heading : find("(?m)^#+ (.*)", prose(page))) {
            String plain = heading.toLowerCase(Locale.ROOT)
                    .replaceAll("[^\\p{L}\\d_ -]", "")
                    .replace(' ', '-');
            String anchor = plain;
            for (int repeat = 1; !anchors.add(anchor); repeat++) {
                anchor = plain + "-" + repeat;
            }
        }
        return anchors;
    }

    @Test
    void troubleshootingHasEveryReason() throws IOException {
        Set<String> reasons =
                inSources("(?:Obstacle\\(|warning\\([\\w.()]+,|Progress\\.[A-Z]+,)\\s*\"(\\w+)\"", "operator");
        assertThat(reasons).contains("ClaimPending", "PodRefused", "Scaling");
        Stream.of(Reason.values())
                .filter(reason -> reason != Reason.VALID)
                .forEach(reason -> reasons.add(reason.toString()));
        Stream.of(Trouble.Reason.values())
                .forEach(reason -> reasons.add(CaseFormat.UPPER_UNDERSCORE.to(CaseFormat.UPPER_CAMEL, reason.name())));

        String firstColumns = String.join(" ", find("(?m)^\\|([^|]*)", read("docs/troubleshooting.md")));
        assertThat(find("`(\\w+)`", firstColumns)).containsAll(reasons);
    }

    @Test
    void everyLabelAndAnnotationIsListed() throws IOException {
        Set<String> keys = inSources("GROUP \\+ \"/([a-z-]+)\"", "crds", "planner", "operator", "cli");
        assertThat(keys).contains("runtime", "stream-options");
        assertThat(find("`pumphouse\\.io/([a-z-]+)", read("docs/labels.md"))).containsAll(keys);
    }

    private static Set<String> inSources(String pattern, String... modules) throws IOException {
        Set<String> found = new TreeSet<>();
        for (String module : modules) {
            Checkout.files(module + "/src/main", ".java").forEach(file -> found.addAll(find(pattern, read(file))));
        }
        return found;
    }
}
