package io.fedb.attestation;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLConnection;
import java.net.URLDecoder;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A client of version 4 of the API of Intel's Provisioning Certificate Caching Service. */
final class Pccs implements CollateralSource {
    private static final int TIMEOUT_MILLISECONDS = 10_000;

    /** The signature covers the inner object's exact text, which a JSON parser would not keep. */
    private static final Pattern SIGNED =
            Pattern.compile("\\{\"\\w+\":(\\{.*}),\"signature\":\"(\\w+)\"}\\s*", Pattern.DOTALL);

    private record Answer(String body, URLConnection headers) {}

    private final URI service;

    Pccs(URI service) {
        this.service = service;
    }

    @Override
    public String collateralFor(byte[] bytes) throws IOException {
        Quote quote = Quote.parse(bytes);
        Platform platform = quote.platform();
        String api = "/" + quote.technology() + "/certification/v4/";
        JsonObject collateral = new JsonObject();
        collateral.addProperty(Collateral.ROOT_CRL, revocationList("rootcacrl"));
        collateral.addProperty(Collateral.PCK_CRL, revocationList("pckcrl?encoding=der&ca=" + platform.authority()));
        addDocument(collateral, Collateral.TCB_INFO, api + "tcb?fmspc=" + platform.family(), "TCB-Info-Issuer-Chain");
        addDocument(collateral, Collateral.QE_IDENTITY, api + "qe/identity", "SGX-Enclave-Identity-Issuer-Chain");
        return collateral.toString();
    }

    /** The service gives the root's list in hexadecimal, and the others as they are. */
    private String revocationList(String resource) throws IOException {
        String body = get("/sgx/certification/v4/" + resource).body();
        return resource.equals("rootcacrl") ? body.strip() : HexFormat.of().formatHex(body.getBytes(ISO_8859_1));
    }

    private void addDocument(JsonObject collateral, String member, String path, String chainHeader) throws IOException {
        Answer answer = get(path);
        Matcher signed = SIGNED.matcher(new String(answer.body().getBytes(ISO_8859_1), UTF_8));
        String chain = answer.headers().getHeaderField(chainHeader);
        if (!signed.matches() || chain == null) {
            throw new IOException("the PCCS's answer to " + path + " is not a signed document");
        }
        collateral.addProperty(member, signed.group(1));
        collateral.addProperty(member + Collateral.SIGNATURE, signed.group(2));
        collateral.addProperty(member + Collateral.ISSUER_CHAIN, URLDecoder.decode(chain.replace("+", "%2B"), UTF_8));
    }

    private Answer get(String path) throws IOException {
        URLConnection connection = service.resolve(path).toURL().openConnection();
        connection.setConnectTimeout(TIMEOUT_MILLISECONDS);
        connection.setReadTimeout(TIMEOUT_MILLISECONDS);
        try (InputStream body = connection.getInputStream()) {
            return new Answer(new String(body.readNBytes(Collateral.MAX_BYTES), ISO_8859_1), connection);
        }
    }
}
