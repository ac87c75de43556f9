package io.fedb.server.store;

import io.fedb.attestation.CollateralSource;
import io.fedb.attestation.Report;
import io.fedb.attestation.TdxGuest;
import io.fedb.enclave.Enclave;
import io.fedb.protocol.FedbException;
import io.fedb.protocol.channel.Keys;
import io.fedb.protocol.wire.Extension;
import io.fedb.server.Settings;
import java.io.IOException;
import java.util.HexFormat;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Gives the evidence of where an enclave's identity is held. */
public final class Attester {
    /** Quotes are slow and made one at a time, and any client with a password can ask for them. */
    private static final Executor QUOTING =
            new ThreadPoolExecutor(0, 1, 1, TimeUnit.SECONDS, new LinkedBlockingQueue<>(100));

    private final CollateralSource collateral;
    private final @Nullable TdxGuest guest;
    private volatile byte @Nullable [] lastQuote;

    Attester(Settings settings) {
        String mode = settings.get(Settings.MODE);
        String place = settings.get(Settings.COLLATERAL);
        boolean simulated = settings.core().isSimulated();
        if (!mode.equals("software") && !simulated && place.isEmpty()) {
            throw new FedbException(
                    "F0000", "mode=" + mode + " needs the setting collateral: a PCCS's URL, or a folder");
        }
        try {
            guest = mode.equals("tdx") ? new TdxGuest(settings.get(Settings.TDX_REPORT)) : null;
        } catch (IOException e) {
            throw new FedbException("F0000", "mode=tdx needs a TDX guest with configfs-tsm: " + e, e);
        }
        collateral = simulated ? quote -> "" : CollateralSource.at(place);
    }

    /** What a driver's property {@code attestation} must be. */
    static String kind(Settings settings) {
        String mode = settings.get(Settings.MODE);
        return mode.equals("software") ? "none" : settings.core().isSimulated() ? "sgx-simulation" : mode;
    }

    /** What the last quote claims, in hexadecimal. */
    @Nullable
    String measurement() {
        byte[] quote = lastQuote;
        Report claimed = quote == null ? null : Report.claimedBy(quote);
        return claimed == null ? null : HexFormat.of().formatHex(claimed.measurement());
    }

    /** The host can read a VM's disk, so its quote must never vouch for server.key. SGX's enclave sees to that itself. */
    byte[] identity(byte[] enrolled) {
        return guest == null ? enrolled : Keys.newIdentity();
    }

    public CompletableFuture<Extension.Evidence> attest(Enclave enclave, byte[] nonce) {
        try {
            return CompletableFuture.supplyAsync(() -> evidence(enclave, nonce), QUOTING);
        } catch (RejectedExecutionException e) {
            throw new FedbException("53300", "too many clients are waiting for a quote; try again", e);
        }
    }

    private Extension.Evidence evidence(Enclave enclave, byte[] nonce) {
        try {
            byte[] quote =
                    guest == null ? enclave.quote(nonce) : guest.quote(Report.binding(enclave.publicKey(), nonce));
            lastQuote = quote;
            return new Extension.Evidence(quote, collateral.collateralFor(quote));
        } catch (IOException e) {
            throw new FedbException(
                    "08004", "attestation failed: the server cannot get a quote or its collateral: " + e, e);
        }
    }
}
