package io.fedb.protocol.channel;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HexFormat;
import org.junit.jupiter.api.Test;

class KeysTest {
    private static final HexFormat HEX = HexFormat.of();

    @Test
    void publicKeyMatchesRfc7748() {
        assertThat(Keys.publicKey(HEX.parseHex("77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a")))
                .asHexString()
                .isEqualToIgnoringCase("8520f0098930a754748b7ddcb43ef75a0dbf3a0d26381af4eba4a98eaa9b4e6a");
    }

    /** Servers' settings hold the check, so it must never change. */
    @Test
    void keyCheckIsFrozen() {
        assertThat(HEX.formatHex(Keys.check(new byte[32])))
                .isEqualTo("fbba5cce20c646e294986654d3807c3e66bc92a843b7d84468931c54c1be2be9");
    }
}
