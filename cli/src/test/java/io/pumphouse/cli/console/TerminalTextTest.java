package io.pumphouse.cli.console;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class TerminalTextTest {
    @Test
    void keepsTextAndSpellsOutTheRest() {
        assertThat(TerminalText.of("Åsa\u001b[2J\r\n\u202e😀".getBytes(UTF_8)))
                .isEqualTo("Åsa\\u001b[2J\\r\\n\\u202e😀");
        assertThat(TerminalText.of(new byte[] {'a', (byte) 0xff, (byte) 0xc3})).isEqualTo("a\\xff\\xc3");
    }

    @Property(seed = "7", tries = 300)
    void noControlCharacterGetsThrough(@ForAll byte[] raw) {
        assertThat(TerminalText.of(raw).codePoints()).noneMatch(Character::isISOControl);
    }
}
