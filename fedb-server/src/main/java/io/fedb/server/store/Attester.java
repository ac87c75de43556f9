package io.fedb.server.store;

import io.fedb.attestation.CollateralSource;
import io.fedb.attestation.Report;
import io.fedb.attestation.TdxGuest;
import io.fedb.protocol.FedbException;
import io.fedb.protocol.channel.Keys;
import io.fedb.protocol.wire.Extension;
import io.fedb.server.Settings;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** An enclave's identity, and the evidence of where it is held. */
public final class Attester {
    /** Quotes are slow and made one at a time, and any client with a password can ask for them. */
    private static final Executor QUOTING =
            new ThreadPoolExecutor(0, 1, 1, TimeUnit.SECONDS, new LinkedBlockingQueue<>(100));

    private final byte[] identity;
    private final byte[] publicKey;
    private final CollateralSource collateral;
    private final @Nullable TdxGuest guest;

    Attester(Settings settings, byte[] enrolledIdentity) {
        boolean tdx = settings.get(Settings.ATTESTATION).equals("tdx");
        try {
            guest = tdx ? new TdxGuest(settings.get(Settings.TDX_REPORT)) : null;
        } catch (IOException e) {
            throw new FedbException("F0000", "attestation=tdx needs a TDX guest with configfs-tsm: " + e, e);
        }
        if (tdx && settings.get(Settings.COLLATERAL).isEmpty()) {
            throw new FedbException("F0000", "attestation needs the setting collateral: a PCCS's URL, or a folder");
        }
        // The host can read the VM's disk, so a quote must never vouch for server.key.
        identity = tdx ? Keys.newIdentity() : enrolledIdentity;
        publicKey = Keys.publicKey(identity);
        collateral = CollateralSource.at(settings.get(Settings.COLLATERAL));
    }

    byte[] identity() {
        return identity;
    }

    public byte[] publicKey() {
        return publicKey.clone();
    }

    public CompletableFuture<Extension.Evidence> attest(byte[] nonce) {
        TdxGuest quoter = guest;
        if (quoter == null) {
            throw new FedbException(
                    "08004", "attestation failed: the server runs in software mode, and gives no quote");
        }
        try {
            return CompletableFuture.supplyAsync(() -> evidence(quoter, nonce), QUOTING);
        } catch (RejectedExecutionException e) {
            throw new FedbException("53300", "too many clients are waiting for a quote; try again", e);
        }
    }

    private Extension.Evidence evidence(TdxGuest quoter, byte[] nonce) {
        try {
            byte[] quote = quoter.quote(Report.binding(publicKey, nonce));
            return new Extension.Evidence(quote, collateral.collateralFor(quote));
        } catch (IOException e) {
            throw new FedbException(
                    "08004", "attestation failed: the server cannot get a quote or its collateral: " + e, e);
        }
    }
}
