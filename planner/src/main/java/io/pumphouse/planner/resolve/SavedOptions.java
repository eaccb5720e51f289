package io.pumphouse.planner.resolve;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fabric8.kubernetes.api.model.Secret;
import io.pumphouse.model.Json;
import io.pumphouse.model.option.OptionSpec;
import io.pumphouse.model.option.OptionTrait;
import io.pumphouse.model.option.OptionType;
import io.pumphouse.planner.api.Reason;
import io.pumphouse.planner.api.ResourceId;
import io.pumphouse.planner.api.ResourceKind;
import io.pumphouse.planner.api.Writeback;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What {@code JNDI_WRITEBACK} has saved of a resource's inline options.
 *
 * @param givenFor the server of a stream or writer, or the connector of a server; they count only while it is the same
 */
record SavedOptions(String givenFor, Map<String, String> options) {
    static final OptionSpec SWITCH = OptionSpec.of(
            "JNDI_WRITEBACK", OptionType.BOOLEAN, "Saves the inline options in a Secret, so that they can be removed.");

    private static final String KEY = "options.json";

    static SavedOptions read(Inputs inputs, ResourceId id, String givenFor, Findings findings) {
        SavedOptions none = new SavedOptions(givenFor, Map.of());
        Secret secret = inputs.resources.secrets().get(id.writebackSecret());
        if (secret == null || !LayerReader.hasLabel(secret, Writeback.LABEL)) {
            return none;
        }
        try {
            byte[] json = LayerReader.decode(secret).getOrDefault(KEY, "").getBytes(UTF_8);
            SavedOptions saved = Json.read(json, SavedOptions.class);
            return givenFor.equals(saved.givenFor) ? saved : none;
        } catch (UncheckedIOException | IllegalArgumentException e) {
            findings.error(
                    Reason.INVALID_OPTION,
                    "the saved options in Secret " + id.writebackSecret()
                            + " are damaged; delete it and give them again");
            return none;
        }
    }

    SavedOptions {
        options = Map.copyOf(options);
    }

    List<Setting> settings(ResourceId id) {
        return new TreeMap<>(options)
                .entrySet().stream()
                        .map(option -> new Setting(
                                option.getKey(),
                                option.getValue(),
                                Setting.Source.WRITEBACK,
                                "Secret " + id.writebackSecret(),
                                List.of("spec", "options")))
                        .toList();
    }

    /** What the Secret must hold from now on, or null if it need not change. */
    @Nullable
    Writeback update(ResourceId id, Layer own, OptionTable known) {
        boolean wanted = false;
        boolean redirected = false;
        Map<String, String> inline = new TreeMap<>();
        for (Setting setting : own.settings()) {
            if (SWITCH.canonical(setting.name()).isPresent()) {
                wanted = Boolean.parseBoolean(setting.value().strip());
            } else if (setting.source() == Setting.Source.INLINE) {
                for (OptionTable.Match match : known.matches(setting.name())) {
                    inline.put(match.name(), setting.value());
                    redirected |= match.option().has(OptionTrait.ENDPOINT)
                            && !setting.value().equals(options.get(match.name()));
                }
            }
        }
        Map<String, String> all = new TreeMap<>(options);
        // A credential that optionsFrom hides for now would otherwise come back beside the new endpoint.
        if (redirected && id.kind() != ResourceKind.SERVER) {
            all.keySet().removeIf(name -> known.has(name, OptionTrait.SECRET));
        }
        all.putAll(inline);
        return wanted && !all.equals(options)
                ? new Writeback(id, Map.of(KEY, new String(Json.write(new SavedOptions(givenFor, all)), UTF_8)))
                : null;
    }

    @Override
    public String toString() {
        return options.keySet().toString();
    }
}
