package io.pumphouse.planner.resolve;

import io.pumphouse.model.catalog.ConnectorSpec;
import io.pumphouse.model.catalog.PrebuiltServer;
import io.pumphouse.planner.api.ResourceId;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A valid ForeignServer, or a prebuilt one.
 *
 * @param id null for a prebuilt server
 * @param table the options of its connector
 */
record Server(
        String label,
        @Nullable ResourceId id,
        ConnectorSpec connector,
        OptionTable table,
        Layer layer,
        boolean holdsSecrets) {
    static Optional<Server> prebuilt(String name, Inputs inputs) {
        for (ConnectorSpec connector : inputs.catalog.connectors()) {
            for (PrebuiltServer prebuilt : connector.prebuilt()) {
                if (prebuilt.name().equals(name)) {
                    List<Setting> presets = prebuilt.options().entrySet().stream()
                            .map(preset -> new Setting(
                                    preset.getKey(),
                                    preset.getValue(),
                                    Setting.Source.PRESET,
                                    name,
                                    List.of("spec", "server")))
                            .toList();
                    return Optional.of(new Server(
                            name, null, connector, inputs.cache.options(connector), Layer.EMPTY.above(presets), false));
                }
            }
        }
        return Optional.empty();
    }
}
