package io.pumphouse.testkit.kafka;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.BiConsumer;

/** Runs a broker until this process is ended. It needs only the testkit, spi and model jars on its class path. */
public final class BrokerMain {
    private static final String USAGE = """
            usage: BrokerMain DIRECTORY [--host IP] [--port N] [--user NAME=PASSWORD]... [--sasl-port N] [--tls-port N]
                              [--authorizer] [--heap SIZE] [--set SETTING=VALUE]...
            Prints "ready HOST:PORT" once the broker serves. With --tls-port, DIRECTORY/ca.pem is the one to trust.""";

    private BrokerMain() {}

    public static void main(String[] arguments) throws IOException {
        Deque<String> rest = new ArrayDeque<>(List.of(arguments));
        BrokerSetup setup = KafkaBroker.in(Path.of(next(rest)));
        while (!rest.isEmpty()) {
            switch (next(rest)) {
                case "--host" -> setup.host(next(rest));
                case "--port" -> setup.port(Integer.parseInt(next(rest)));
                case "--sasl-port" -> setup.saslPort(Integer.parseInt(next(rest)));
                case "--tls-port" -> setup.tlsPort(Integer.parseInt(next(rest)));
                case "--authorizer" -> setup.authorizer();
                case "--heap" -> setup.heap(next(rest));
                case "--user" -> pair(next(rest), setup::user);
                case "--set" -> pair(next(rest), setup::set);
                default -> throw new IllegalArgumentException(USAGE);
            }
        }
        try (KafkaBroker broker = setup.start()) {
            if (setup.tlsPort != 0) {
                Files.writeString(
                        setup.directory.resolve("ca.pem"), broker.certificate().certificate());
            }
            System.out.println("ready " + broker.address());
            broker.awaitExit();
        }
    }

    private static String next(Deque<String> rest) {
        if (rest.isEmpty()) {
            throw new IllegalArgumentException(USAGE);
        }
        return rest.remove();
    }

    private static void pair(String text, BiConsumer<String, String> setter) {
        int equals = text.indexOf('=');
        if (equals < 0) {
            throw new IllegalArgumentException(USAGE);
        }
        setter.accept(text.substring(0, equals), text.substring(equals + 1));
    }
}
