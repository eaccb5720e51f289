package io.pumphouse.model.option;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AddressRuleTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "localhost",
                "LOCALHOST.",
                "a.localhost",
                "127.0.0.1",
                "127.9.9.9",
                "0.0.0.0",
                "169.254.7.7",
                "::1",
                "[::1]",
                "fe80::1",
                "::ffff:127.0.0.1",
                "fd00:ec2::7"
            })
    void knowsLocalAddresses(String host) {
        assertThat(AddressRule.isLocalLiteral(host)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"broker", "localhost.example", "192.0.2.1", "2001:db8::1", "999.1.1.1", "not:an:address"})
    void letsOthersPass(String host) {
        assertThat(AddressRule.isLocalLiteral(host)).isFalse();
    }

    @Test
    void findsEveryHostOfAList() {
        OptionSpec brokers = OptionSpec.of("SEED_BROKERS", OptionType.ADDRESSES, "");
        assertThat(AddressRule.hosts(brokers, "a:1, SSL://b:2,[::1]:3")).containsExactly("a", "b", "[::1]");
    }
}
