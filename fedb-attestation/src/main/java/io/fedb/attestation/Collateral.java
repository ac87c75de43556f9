package io.fedb.attestation;

import static io.fedb.attestation.Rejection.require;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;

/** Intel's signed statements about a kind of platform, as one JSON object. docs/attestation.md lists its members. */
final class Collateral {
    static final int MAX_BYTES = 1 << 20;

    static final String ROOT_CRL = "root_ca_crl";
    static final String PCK_CRL = "pck_crl";
    static final String TCB_INFO = "tcb_info";
    static final String QE_IDENTITY = "qe_identity";
    static final String SIGNATURE = "_signature";
    static final String ISSUER_CHAIN = "_issuer_chain";

    private final JsonObject members;

    Collateral(String json) {
        require(json.length() <= MAX_BYTES, "the collateral is too long");
        members = JsonParser.parseString(json).getAsJsonObject();
    }

    String text(String member) {
        require(members.has(member), "the collateral lacks " + member);
        return members.get(member).getAsString();
    }

    /** Parses a document once its signature and period have been checked. */
    JsonObject document(String member, String rootFingerprint, Validity validity) throws Exception {
        Chain signer = new Chain("the signer of " + member, text(member + ISSUER_CHAIN), 2);
        signer.verify(rootFingerprint, List.of(text(ROOT_CRL)), validity);
        require(
                signer.signed(text(member).getBytes(UTF_8), HexFormat.of().parseHex(text(member + SIGNATURE))),
                "the signature of " + member + " is wrong");
        JsonObject document = JsonParser.parseString(text(member)).getAsJsonObject();
        validity.check(
                member,
                Instant.parse(document.get("issueDate").getAsString()),
                Instant.parse(document.get("nextUpdate").getAsString()));
        return document;
    }
}
