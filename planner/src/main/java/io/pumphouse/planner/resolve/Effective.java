package io.pumphouse.planner.resolve;

import io.pumphouse.model.option.OptionSpec;
import io.pumphouse.model.option.OptionValue;

/**
 * The value that wins for one option.
 *
 * @param trusted it comes from the server
 */
record Effective(OptionSpec option, Setting setting, boolean trusted) {
    boolean isSecret() {
        return setting.isSecretAs(option);
    }

    OptionValue value() {
        return new OptionValue(setting.value(), isSecret(), trusted);
    }
}
