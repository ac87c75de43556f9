package io.fedb.cli;

import io.fedb.enclave.Core;
import io.fedb.enclave.CoreDumps;
import io.fedb.enclave.Enclave;
import io.fedb.enclave.EnclaveSession;
import io.fedb.enclave.Storage;
import io.fedb.jdbc.key.ClientKey;
import io.fedb.jdbc.key.KeyRing;
import io.fedb.protocol.channel.Channel;
import io.fedb.protocol.channel.Curve;
import io.fedb.protocol.channel.Handshake;
import io.fedb.protocol.channel.Keys;
import io.fedb.server.Settings;
import io.fedb.server.checkpoint.StoredValues;
import io.fedb.server.collection.Queries;
import io.fedb.server.store.StoredKeys;
import java.nio.ByteBuffer;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParentCommand;
import picocli.CommandLine.Spec;

@Command(
        name = "check",
        description = {
            "Checks that every page is authentic, every FID has its value, and nothing computes on FIDs.",
            "It only reads, and needs no server, so it also suits a replica or a restored backup."
        },
        footer = "  fedb check --database postgresql://app@db/clinic --key client.key")
@SuppressWarnings("NullAway.Init") // picocli sets the options.
final class Check implements Callable<Integer> {
    private static final int SHOWN = 20;

    @Mixin
    private DatabaseOption database;

    @Mixin
    private KeyOption key;

    @Option(names = "--all", description = "List every row concerned, and not just " + SHOWN + " of each column.")
    private boolean all;

    @ParentCommand
    private Fedb fedb;

    @Spec
    private CommandSpec command;

    @Override
    public Integer call() throws SQLException {
        if (fedb.ownsProcess()) {
            CoreDumps.forbid(Core.SOFTWARE);
        }
        Findings findings = new Findings(command.commandLine().getOut(), all ? Long.MAX_VALUE : SHOWN);
        try (ClientKey held = key.open();
                Connection snapshot = database.openCurrent()) {
            snapshot.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
            snapshot.setReadOnly(true);
            snapshot.setAutoCommit(false);
            Queries queries = new Queries(snapshot);
            RowCheck rows = new RowCheck(queries, findings);
            StoredKeys.Sealed sealed = new StoredKeys(snapshot).read();
            StoredValues values;
            try (KeyRing ring = held.open(sealed.keyRing());
                    Enclave enclave = start(ring, snapshot)) {
                SchemaCheck.run(queries, ring.catalogSeal().open(sealed.catalog()), findings);
                unlock(enclave, ring);
                values = new StoredValues(snapshot, enclave, damage -> findings.add("The store", damage));
            }
            long fids = rows.run(values);
            findings.conclude(String.format(
                    Locale.ROOT,
                    "Checked in software mode. FIDs: %,d; pages: %,d; log records: %,d.",
                    fids,
                    values.pages(),
                    values.records()));
        }
        return Exit.OK.code();
    }

    /** An enclave of its own, since the server's memory would hide damage that its next start finds. */
    private static Enclave start(KeyRing ring, Connection snapshot) {
        Storage storage = new Storage(
                Settings.MEMORY.fallback(), Settings.CACHE_DIRECTORY.fallback(), StoredValues.pagesOf(snapshot));
        return Enclave.start(Core.SOFTWARE, Keys.newIdentity(), ring.keyCheck(), 0, storage);
    }

    private static void unlock(Enclave enclave, KeyRing ring) {
        Handshake handshake = new Handshake(Curve.X25519);
        try (EnclaveSession session = enclave.accept(handshake.hello())) {
            Channel channel = handshake.finish(enclave.publicKey(), session.handshakeReply());
            session.unlock(ByteBuffer.wrap(channel.sealKeys(ring.dataKeys(), ring.tagKeys())));
        }
    }
}
