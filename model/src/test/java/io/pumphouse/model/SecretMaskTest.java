package io.pumphouse.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class SecretMaskTest {
    @Test
    void hidesAValueAsJsonQuotesIt() {
        assertThat(new SecretMask(List.of("pa\"ss\\word")).apply("{\"password\":\"pa\\\"ss\\\\word\"}"))
                .isEqualTo("{\"password\":\"***\"}");
    }

    @Test
    void hidesAValueAndThePasswordInsideIt() {
        SecretMask mask = new SecretMask(
                List.of("jdbc:x://ann:hunter22@db/shop", "Plain required password=\"s3cr3t!\";", "token-1\n"));
        assertThat(mask.apply("bad jdbc:x://ann:hunter22@db/shop, hunter22, s3cr3t! or token-1."))
                .isEqualTo("bad ***, ***, *** or ***.");
    }

    @Test
    void hidesWhatAWebServerQuotesOfAUrl() {
        SecretMask mask = new SecretMask(List.of("https://hooks.example/T0/xyzzy?v=2&api_key=k3y-1&sig=s1g-2"));
        assertThat(mask.apply("cannot POST /T0/xyzzy?v=2&api_key=k3y-1: s1g-2 is stale"))
                .isEqualTo("cannot POST ***?v=2&api_key=***: *** is stale");
    }

    @Test
    void hidesEachAddressOfAList() {
        SecretMask mask = new SecretMask(List.of("one.example:9092, SSL://kafka:9093"));
        assertThat(mask.apply("kafka at one.example:9092,kafka:9093 cannot find one.example"))
                .isEqualTo("kafka at ***,*** cannot find ***");
    }

    @Test
    void leavesNoPartOfSecretsThatOverlap() {
        assertThat(new SecretMask(List.of("user-name", "name-pw1")).apply("as user-name-pw1!"))
                .isEqualTo("as ***!");
    }
}
