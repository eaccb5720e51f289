package io.pumphouse.connector.kafka;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pumphouse.local.sandbox.Unconfined;
import io.pumphouse.model.MemberId;
import io.pumphouse.model.option.Direction;
import io.pumphouse.model.option.OptionSpec;
import io.pumphouse.model.option.OptionTrait;
import io.pumphouse.model.option.Options;
import io.pumphouse.spi.TroubleException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.security.auth.login.AppConfigurationEntry;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import org.apache.kafka.common.config.types.Password;
import org.apache.kafka.common.security.JaasContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ClientSettingsTest {
    @Property(seed = "1", tries = 200)
    void anyPasswordReachesTheLoginModuleAsItIs(
            @ForAll @Chars({'a', '1', '"', '\\', '\n', '\r', ';', ' ', '=', '\'', '/', '*', 'é', '€'})
                    String password) {
        Object jaas = settings(Map.of("USER_NAME", "ann", "PASSWORD", password))
                .common()
                .get("sasl.jaas.config");
        List<AppConfigurationEntry> entries = JaasContext.loadClientContext(
                        Map.of("sasl.jaas.config", new Password((String) jaas)))
                .configurationEntries();
        assertThat(entries).hasSize(1);
        assertThat(entries.get(0).getOptions()).isEqualTo(Map.of("username", "ann", "password", password));
    }

    @ParameterizedTest
    @CsvSource({
        "compression.type,rar,compression.type must be",
        "linger.ms,-1,linger.ms must be",
        "TOPIC,a b,TOPIC must be",
        "USER_NAME,ann,go together",
        "SECURITY_PROTOCOL,SASL_SSL,needs a login",
        "partitioner.class,no.Such,the name of a class"
    })
    void aBadValueNamesItsOption(String name, String value, String message) {
        assertThatThrownBy(() -> settings(Map.of(name, value)))
                .isInstanceOf(TroubleException.class)
                .hasMessageContaining(message);
    }

    @Test
    void aChosenProtocolCannotTurnTlsOff() {
        assertThatThrownBy(() -> settings(Map.of("TLS", "true", "SECURITY_PROTOCOL", "PLAINTEXT")))
                .hasMessageContaining("would ignore");
    }

    @Test
    void declarationsGuardLoginsAndGuarantees() {
        Map<String, OptionSpec> declared = new KafkaConnector()
                .spec().options().stream().collect(Collectors.toMap(OptionSpec::name, option -> option));
        assertThat(declared)
                .doesNotContainKeys(
                        "acks",
                        "group.id",
                        "transactional.id",
                        "isolation.level",
                        "auto.offset.reset",
                        "config.providers",
                        "sasl.kerberos.kinit.cmd",
                        "ssl.endpoint.identification.algorithm",
                        "metric.reporters");
        assertThat(Stream.of(
                                "sasl.jaas.config",
                                "ssl.truststore.location",
                                "sasl.login.class",
                                "security.providers",
                                "sasl.oauthbearer.token.endpoint.url",
                                "sasl.oauthbearer.assertion.file",
                                "ID_PREFIX")
                        .map(declared::get))
                .allMatch(option -> option.has(OptionTrait.ADMIN_ONLY));
        assertThat(Stream.of(
                                "SEED_BROKERS",
                                "TLS",
                                "TLS_CA",
                                "SASL_MECHANISM",
                                "SECURITY_PROTOCOL",
                                "ssl.truststore.certificates")
                        .map(declared::get))
                .allMatch(option -> option.has(OptionTrait.ENDPOINT));
        assertThat(Stream.of("PASSWORD", "TLS_KEY", "sasl.jaas.config", "ssl.key.password")
                        .map(declared::get))
                .allMatch(option -> option.has(OptionTrait.SECRET));
    }

    private static ClientSettings settings(Map<String, String> more) {
        Map<String, String> options = new HashMap<>(Map.of("SEED_BROKERS", "127.0.0.1:9092", "TOPIC", "t"));
        options.putAll(more);
        return new ClientSettings(
                MemberId.pump("shop", "p"), Options.of(options), Direction.SINK, new Unconfined(Path.of("")));
    }
}
