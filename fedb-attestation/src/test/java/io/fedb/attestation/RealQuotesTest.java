package io.fedb.attestation;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.sun.net.httpserver.HttpServer;
import io.fedb.protocol.FedbException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Quotes from real processors, with Intel's collateral, as the dcap-qvl project of Phala Network publishes them. */
class RealQuotesTest {
    private static final Path SAMPLES = Path.of(System.getProperty("fedb.shared", "../../shared"), "attestation");
    private static final Instant THEN = Instant.parse("2025-06-24T12:00:00Z");
    private static final Pattern CERTIFICATE = Pattern.compile("(?<=BEGIN CERTIFICATE-----\n)[^-]+");

    /** The long run changes every byte. */
    private static final int STRIDE = Boolean.getBoolean("fedb.long") ? 1 : 31;

    private final Random random = new Random(1);

    @BeforeEach
    void needsSamples() {
        assumeTrue(Files.exists(SAMPLES), "skipped: there is no " + SAMPLES);
    }

    @Test
    void theVerdictsAreIntels() throws IOException {
        Verdict sgx = verify(quote("sgx"), collateral("sgx"), THEN);
        assertThat(sgx.status()).isEqualTo("ConfigurationAndSWHardeningNeeded");
        assertThat(sgx.advisories()).containsExactly("INTEL-SA-00289", "INTEL-SA-00615");
        assertThat(sgx.report()).isInstanceOf(Report.Sgx.class);

        Verdict tdx = verify(quote("tdx"), collateral("tdx"), THEN);
        assertThat(tdx.status()).isEqualTo("UpToDate");
        assertThat(tdx.advisories()).isEmpty();
        assertThat(tdx.report().isDebug()).isFalse();
        assertThat(((Report.Tdx) tdx.report()).isIsolated()).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"sgx, 2025-06-19T10:56:11Z, 2025-07-19T10:01:18Z", "tdx, 2025-06-19T10:32:27Z, 2025-07-19T10:00:35Z"})
    void aQuoteHoldsOnlyWhileAllItsCollateralDoes(String kind, Instant from, Instant until) throws IOException {
        byte[] quote = quote(kind);
        JsonObject collateral = collateral(kind);

        assertThat(verify(quote, collateral, from).expiry()).isEqualTo(until);
        assertThatThrownBy(() -> verify(quote, collateral, until)).hasMessageContaining("expired");
        assertThatThrownBy(() -> verify(quote, collateral, from.minusSeconds(1)))
                .hasMessageContaining("not valid until");
    }

    @ParameterizedTest
    @ValueSource(strings = {"sgx", "tdx"})
    void aChangedOrCutQuoteIsRejected(String kind) throws IOException {
        JsonObject collateral = collateral(kind);
        byte[] quote = quote(kind);
        String text = new String(quote, ISO_8859_1);
        int chain = text.indexOf("-----BEGIN");
        forEachChange(
                Arrays.copyOf(quote, chain),
                changed -> assertRejected(
                        (new String(changed, ISO_8859_1) + text.substring(chain)).getBytes(ISO_8859_1), collateral));
        forEachChangedCertificate(text, changed -> assertRejected(changed.getBytes(ISO_8859_1), collateral));
        for (int length = 0; length < text.lastIndexOf("-----"); length += STRIDE) {
            assertRejected(Arrays.copyOf(quote, length), collateral);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"sgx", "tdx"})
    void changedCollateralIsRejected(String kind) throws IOException {
        byte[] quote = quote(kind);
        JsonObject collateral = collateral(kind);
        for (String member : collateral.keySet()) {
            String text = collateral.get(member).getAsString();
            Consumer<String> rejected = changed -> {
                JsonObject copy = collateral.deepCopy();
                copy.addProperty(member, changed);
                assertRejected(quote, copy);
            };
            if (text.startsWith("{")) {
                forEachChange(text.getBytes(UTF_8), changed -> rejected.accept(new String(changed, ISO_8859_1)));
            } else if (!text.startsWith("-")) {
                forEachChange(
                        HexFormat.of().parseHex(text),
                        changed -> rejected.accept(HexFormat.of().formatHex(changed)));
            } else if (!member.startsWith("pck")) {
                // The PCK list's issuer is taken from the quote's own chain.
                forEachChangedCertificate(text, rejected);
            }
        }
    }

    @Test
    void anotherPlatformsCollateralIsRejected() throws IOException {
        for (String member : List.of("tcb_info", "qe_identity", "pck_crl")) {
            JsonObject mixed = collateral("sgx");
            collateral("tdx").asMap().forEach((name, value) -> {
                if (name.startsWith(member)) {
                    mixed.add(name, value);
                }
            });
            assertRejected(quote("sgx"), mixed);
        }
    }

    @ParameterizedTest
    @CsvSource({"sgx, 00A067110000, processor", "tdx, B0C06F000000, platform"})
    void collateralComesFromAFolderOrAPccs(String kind, String family, String authority, @TempDir Path folder)
            throws IOException {
        JsonObject stored = collateral(kind);
        Files.writeString(folder.resolve(kind + "-" + family + ".json"), "\uFEFF" + stored + "\r\n");
        String api = "/" + kind + "/certification/v4/";
        String signed = "{\"%s\":%s,\"signature\":\"%s\"}";
        Map<String, byte[]> answers = Map.of(
                "/sgx/certification/v4/rootcacrl",
                text(stored, "root_ca_crl").getBytes(UTF_8),
                "/sgx/certification/v4/pckcrl?encoding=der&ca=" + authority,
                HexFormat.of().parseHex(text(stored, "pck_crl")),
                api + "tcb?fmspc=" + family,
                signed.formatted("tcbInfo", text(stored, "tcb_info"), text(stored, "tcb_info_signature"))
                        .getBytes(UTF_8),
                api + "qe/identity",
                signed.formatted("enclaveIdentity", text(stored, "qe_identity"), text(stored, "qe_identity_signature"))
                        .getBytes(UTF_8));
        HttpServer pccs = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        pccs.createContext("/", exchange -> {
            String chain = URLEncoder.encode(text(stored, "tcb_info_issuer_chain"), UTF_8)
                    .replace("+", "%20");
            exchange.getResponseHeaders().add("TCB-Info-Issuer-Chain", chain);
            exchange.getResponseHeaders().add("SGX-Enclave-Identity-Issuer-Chain", chain);
            exchange.sendResponseHeaders(200, 0);
            exchange.getResponseBody()
                    .write(answers.get(exchange.getRequestURI().toString()));
            exchange.close();
        });
        pccs.start();
        try {
            byte[] quote = quote(kind);
            for (String place : List.of(
                    folder.toString(), "http://localhost:" + pccs.getAddress().getPort())) {
                String fetched = CollateralSource.at(place).collateralFor(quote);
                assertThat(QuoteVerifier.verify(quote, fetched, QuoteVerifier.INTEL_ROOT, THEN)
                                .status())
                        .isEqualTo(verify(quote, stored, THEN).status());
            }
        } finally {
            pccs.stop(0);
        }
    }

    private void forEachChange(byte[] bytes, Consumer<byte[]> action) {
        for (int i = random.nextInt(STRIDE); i < bytes.length; i += STRIDE) {
            byte[] changed = bytes.clone();
            changed[i] ^= (byte) (1 << random.nextInt(8));
            action.accept(changed);
        }
    }

    private void forEachChangedCertificate(String text, Consumer<String> action) {
        for (Matcher body = CERTIFICATE.matcher(text); body.find(); ) {
            forEachChange(
                    Base64.getMimeDecoder().decode(body.group()),
                    changed -> action.accept(text.substring(0, body.start())
                            + Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(changed)
                            + "\n" + text.substring(body.end())));
        }
    }

    private static void assertRejected(byte[] quote, JsonObject collateral) {
        assertThatThrownBy(() -> verify(quote, collateral, THEN))
                .isInstanceOf(FedbException.class)
                .hasMessageStartingWith("attestation failed");
    }

    private static Verdict verify(byte[] quote, JsonObject collateral, Instant now) {
        return QuoteVerifier.verify(quote, collateral.toString(), QuoteVerifier.INTEL_ROOT, now);
    }

    private static String text(JsonObject collateral, String member) {
        return collateral.get(member).getAsString();
    }

    private static byte[] quote(String kind) throws IOException {
        return Files.readAllBytes(SAMPLES.resolve(kind + "_quote"));
    }

    private static JsonObject collateral(String kind) throws IOException {
        return JsonParser.parseString(Files.readString(SAMPLES.resolve(kind + "_quote_collateral.json")))
                .getAsJsonObject();
    }
}
