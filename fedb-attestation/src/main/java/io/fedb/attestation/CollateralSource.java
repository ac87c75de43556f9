package io.fedb.attestation;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;

/** Where a server finds the collateral for its quotes. Nothing from it is trusted, since Intel has signed it all. */
public interface CollateralSource {
    String collateralFor(byte[] quote) throws IOException;

    /** Takes the URL of a PCCS, or the path of a folder with files such as {@code sgx-00A067110000.json}. */
    static CollateralSource at(String place) {
        if (place.matches("(?i)https?://.*")) {
            return new Pccs(URI.create(place));
        }
        return bytes -> {
            Quote quote = Quote.parse(bytes);
            return Files.readString(
                    Path.of(place, quote.technology() + "-" + quote.platform().family() + ".json"));
        };
    }
}
