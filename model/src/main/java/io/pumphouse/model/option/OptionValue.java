package io.pumphouse.model.option;

import io.pumphouse.model.SecretMask;

/**
 * An option's effective value.
 *
 * @param secret it came from a Secret, or is declared secret
 * @param trusted an admin set it: it comes from a server or a default, not from a stream, writer or pump
 */
public record OptionValue(String value, boolean secret, boolean trusted) {
    @Override
    public String toString() {
        return secret ? SecretMask.HIDDEN : value;
    }
}
