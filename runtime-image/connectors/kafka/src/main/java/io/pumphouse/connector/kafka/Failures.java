package io.pumphouse.connector.kafka;

import java.io.IOException;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.kafka.common.errors.InvalidProducerEpochException;
import org.apache.kafka.common.errors.ProducerFencedException;
import org.apache.kafka.common.errors.SaslAuthenticationException;
import org.apache.kafka.common.errors.SslAuthenticationException;
import org.apache.kafka.common.errors.TimeoutException;
import org.apache.kafka.common.errors.TopicAuthorizationException;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.errors.UnsupportedSaslMechanismException;

/** Words that a user can act on, for the exceptions of Kafka's clients. */
final class Failures {
    private Failures() {}

    static IOException explain(Throwable failure, ClientSettings settings) {
        return new IOException(
                "Kafka at " + String.join(",", settings.seeds()) + " " + advice(failure, settings), failure);
    }

    /** The clients wrap one error in different ways, by when they learn of it. */
    static boolean causedBy(Throwable failure, Class<? extends Throwable> kind) {
        return causes(failure).anyMatch(kind::isInstance);
    }

    static Stream<Throwable> causes(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause);
    }

    private static String advice(Throwable failure, ClientSettings settings) {
        if (causedBy(failure, UnsupportedSaslMechanismException.class)) {
            return "does not offer this SASL_MECHANISM";
        }
        if (causedBy(failure, SaslAuthenticationException.class)) {
            return "refused the login; check USER_NAME, PASSWORD and SASL_MECHANISM";
        }
        if (causedBy(failure, SslAuthenticationException.class)) {
            return "failed the TLS handshake; check TLS_CA and TLS_CERT, and that the broker's certificate names its host";
        }
        if (causedBy(failure, TopicAuthorizationException.class)) {
            return "denies access to topic " + settings.topic() + "; grant this user an ACL for it";
        }
        if (causedBy(failure, UnknownTopicOrPartitionException.class)) {
            return "has no topic " + settings.topic() + "; create it, or correct TOPIC";
        }
        if (causedBy(failure, ProducerFencedException.class)
                || causedBy(failure, InvalidProducerEpochException.class)) {
            return "ended the transaction, which timed out or was taken over; if another deployment writes as "
                    + settings.id() + ", give each its own ID_PREFIX";
        }
        return causedBy(failure, TimeoutException.class)
                ? "does not answer in time; check that the brokers are up, that their advertised addresses can be"
                        + " reached, and whether they want a login or TLS"
                : "failed";
    }
}
