package io.pumphouse.planner.resolve;

import io.pumphouse.crds.ForeignServerSpec;
import io.pumphouse.crds.OptionStatus;
import io.pumphouse.model.catalog.Catalog;
import io.pumphouse.model.catalog.ConnectorSpec;
import io.pumphouse.planner.api.Definition;
import io.pumphouse.planner.api.PlanningMode;
import io.pumphouse.planner.api.Reason;
import io.pumphouse.planner.api.ResourceId;
import io.pumphouse.planner.api.Spelling;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A ForeignServer, checked as far as it can be without a direction or a format.
 *
 * @param server null if it has errors
 */
record ResolvedServer(Checked checked, @Nullable Server server) {
    static ResolvedServer of(Inputs inputs, ResourceId id, Definition definition) {
        Findings findings = new Findings();
        Layer own = LayerReader.read(inputs, id, definition, findings);
        ConnectorSpec connector = connector((ForeignServerSpec) definition.spec(), inputs.catalog, findings);
        if (connector == null) {
            return new ResolvedServer(Checked.bare(findings), null);
        }
        SavedOptions saved = SavedOptions.read(inputs, id, connector.type(), findings);
        Layer layer = own.above(saved.settings(id));
        OptionTable table = inputs.cache.options(connector);
        OptionTable known = connector.formatted() ? table.with(inputs.catalog.formats()) : table;

        ValueCheck values = new ValueCheck(findings);
        Map<String, OptionStatus> options = new TreeMap<>();
        boolean holdsSecrets = layer.incomplete();
        for (Setting setting : layer.settings()) {
            List<OptionTable.Match> matches = known.matches(setting.name());
            if (matches.isEmpty()) {
                layer.reportUnknown(setting, known.unknown(setting, connector), findings);
                continue;
            }
            // Two formats may declare one name differently; each stream checks the value again for its own.
            OptionTable.Match match = matches.stream()
                    .filter(each -> ValueCheck.problem(setting, each.option()).isEmpty())
                    .findFirst()
                    .orElse(matches.get(0));
            values.check(setting, match);
            boolean secret = matches.stream().anyMatch(each -> setting.isSecretAs(each.option()));
            holdsSecrets |= secret || DeveloperRules.drawsOnPod(match.option());
            if (inputs.mode() != PlanningMode.LOCAL) {
                DeveloperRules.warnOfOpenFile(setting, match.option(), findings);
            }
            options.put(match.name(), Checked.status(match.name(), setting, secret));
        }
        return new ResolvedServer(
                new Checked(findings, List.copyOf(options.values()), saved.update(id, own, known)),
                findings.isClean() ? new Server(id.toString(), id, connector, table, layer, holdsSecrets) : null);
    }

    private static @Nullable ConnectorSpec connector(ForeignServerSpec spec, Catalog catalog, Findings findings) {
        String type = Objects.requireNonNullElse(spec.type(), "").strip();
        Optional<ConnectorSpec> connector = catalog.connector(type);
        if (connector.isEmpty()) {
            List<String> types = catalog.connectors().stream()
                    .map(ConnectorSpec::type)
                    .sorted()
                    .toList();
            findings.error(
                    Reason.INVALID_SPEC,
                    (type.isEmpty() ? "type is required" : "there is no connector " + type)
                            + Spelling.hint(type, types.stream()).orElse("; use one of " + String.join(", ", types)),
                    "type");
        }
        return connector.orElse(null);
    }
}
