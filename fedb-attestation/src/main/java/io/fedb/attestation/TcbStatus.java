package io.fedb.attestation;

import static io.fedb.attestation.Rejection.require;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Looks up the processor, the TDX module and the quoting enclave in Intel's authenticated documents. */
final class TcbStatus {
    static final String UP_TO_DATE = "UpToDate";

    private final SortedSet<String> advisories = new TreeSet<>();
    private String status;

    TcbStatus(Quote quote, JsonObject tcbInfo, JsonObject quotingEnclaveIdentity) {
        Platform platform = quote.platform();
        require(
                is(tcbInfo, "id", quote.technology())
                        && tcbInfo.get("version").getAsInt() == 3
                        && tcbInfo.get("tcbType").getAsInt() == 0
                        && is(tcbInfo, "fmspc", platform.family())
                        && is(tcbInfo, "pceId", platform.pce()),
                "the TCB information is for another platform");
        status = level(
                tcbInfo,
                "processor",
                tcb -> reaches(platform.components(), tcb, "sgxtcbcomponents", 0)
                        && platform.pceVersion() >= tcb.get("pcesvn").getAsInt()
                        && (!(quote.report instanceof Report.Tdx vm) || reaches(vm, tcb)));
        if (quote.report instanceof Report.Tdx vm) {
            checkModule(vm, tcbInfo);
        }
        checkQuotingEnclave(quote, quotingEnclaveIdentity);
    }

    String status() {
        return status;
    }

    SortedSet<String> advisories() {
        return advisories;
    }

    /** A module with a major version has levels of its own, which stand in for the first two components. */
    private static boolean reaches(Report.Tdx vm, JsonObject tcb) {
        List<Integer> versions = versionsOf(vm);
        return reaches(versions, tcb, "tdxtcbcomponents", versions.get(1) > 0 ? 2 : 0);
    }

    private void checkModule(Report.Tdx vm, JsonObject tcbInfo) {
        int major = versionsOf(vm).get(1);
        JsonObject module = major == 0
                ? tcbInfo.getAsJsonObject("tdxModule")
                : objects(tcbInfo, "tdxModuleIdentities").stream()
                        .filter(known -> is(known, "id", "TDX_%02X".formatted(major)))
                        .findFirst()
                        .orElseThrow(() -> Rejection.of("the TDX module is unknown"));
        require(
                Arrays.equals(vm.moduleSigner(), hex(module, "mrsigner"))
                        && matches(vm.moduleAttributes(), module, "attributes"),
                "the TDX module is not Intel's");
        if (major > 0) {
            addLevel(module, "TDX module", versionsOf(vm).get(0));
        }
    }

    private void checkQuotingEnclave(Quote quote, JsonObject identity) {
        Report.Sgx enclave = quote.quotingEnclave;
        require(
                is(identity, "id", quote.report instanceof Report.Tdx ? "TD_QE" : "QE")
                        && identity.get("version").getAsInt() == 2
                        && Arrays.equals(enclave.signer(), hex(identity, "mrsigner"))
                        && enclave.product() == identity.get("isvprodid").getAsInt()
                        && matches(enclave.miscSelect(), identity, "miscselect")
                        && matches(enclave.attributes(), identity, "attributes"),
                "the quoting enclave is not Intel's");
        addLevel(identity, "quoting enclave", enclave.version());
    }

    /** Any other status than UpToDate means here that the part is out of date. */
    private void addLevel(JsonObject identity, String part, int version) {
        if (!level(identity, part, tcb -> version >= tcb.get("isvsvn").getAsInt())
                .equals(UP_TO_DATE)) {
            status = status.contains("Configuration") ? "OutOfDateConfigurationNeeded" : "OutOfDate";
        }
    }

    /** The status of the first level that is reached. They are listed from the highest down. */
    private String level(JsonObject document, String part, Predicate<JsonObject> reached) {
        JsonObject level = objects(document, "tcbLevels").stream()
                .filter(candidate -> reached.test(candidate.getAsJsonObject("tcb")))
                .findFirst()
                .orElseThrow(() -> Rejection.of("the " + part + " is below every TCB level that Intel lists"));
        if (level.has("advisoryIDs")) {
            level.getAsJsonArray("advisoryIDs").forEach(id -> advisories.add(id.getAsString()));
        }
        require(!is(level, "tcbStatus", "Revoked"), "the TCB level of the " + part + " is revoked");
        return level.get("tcbStatus").getAsString();
    }

    private static boolean reaches(List<Integer> versions, JsonObject tcb, String member, int first) {
        List<JsonObject> needed = objects(tcb, member);
        return IntStream.range(first, versions.size())
                .allMatch(i -> versions.get(i) >= needed.get(i).get("svn").getAsInt());
    }

    private static List<Integer> versionsOf(Report.Tdx vm) {
        byte[] versions = vm.tcbVersions();
        return IntStream.range(0, versions.length)
                .mapToObj(i -> versions[i] & 0xFF)
                .toList();
    }

    private static boolean matches(byte[] actual, JsonObject identity, String member) {
        byte[] mask = hex(identity, member + "Mask");
        byte[] expected = hex(identity, member);
        return IntStream.range(0, actual.length).allMatch(i -> (actual[i] & mask[i]) == expected[i]);
    }

    private static boolean is(JsonObject object, String member, String expected) {
        return object.get(member).getAsString().equalsIgnoreCase(expected);
    }

    private static byte[] hex(JsonObject object, String member) {
        return HexFormat.of().parseHex(object.get(member).getAsString());
    }

    private static List<JsonObject> objects(JsonObject object, String member) {
        return object.getAsJsonArray(member).asList().stream()
                .map(JsonElement::getAsJsonObject)
                .toList();
    }
}
