package io.fedb.cli;

import io.fedb.server.collection.Queries;
import io.fedb.server.store.ServerStatus;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What fedb status shows, in the shape of its JSON. Null stands for what only an active server, or its key, can tell. */
record Status(
        String database,
        @Nullable Server server,
        Memory memory,
        Log log,
        Checkpoint checkpoint,
        Collection collection,
        List<Census.Column> columns) {

    record Server(
            String state,
            boolean embedded,
            String mode,
            String attestation,
            @Nullable String measurement) {}

    /** The sealed size stands in for the memory in use, which would show more of the values than PostgreSQL may know. */
    record Memory(@Nullable Long budgetBytes, long sealedBytes) {}

    record Log(long bytes, long records, @Nullable Long limitBytes) {}

    record Checkpoint(@Nullable String last, boolean failing) {}

    record Collection(@Nullable String last, List<String> doubts) {}

    /** octet_length reads no TOAST. */
    private static final String STORE = """
            SELECT (SELECT sum(octet_length(sealed)) FROM fedb.page), bytes, records, (SELECT written FROM fedb.manifest),
                (SELECT finished FROM fedb.collection WHERE ever_finished)
            FROM (SELECT sum(octet_length(record)), count(*) FROM fedb.log) log (bytes, records)
            """;

    static Status read(Queries database, String name, @Nullable ServerStatus server, boolean exact)
            throws SQLException {
        ServerStatus.Store store = server == null ? null : server.store();
        List<Census.Column> columns = new Census(database, exact).columns(store == null ? null : store.values());
        return database.one(
                STORE,
                row -> new Status(
                        name,
                        server == null
                                ? null
                                : new Server(
                                        server.state().label(),
                                        server.embedded(),
                                        server.mode(),
                                        server.attestation(),
                                        server.measurement()),
                        new Memory(server == null ? null : server.memory(), row.getLong(1) + row.getLong(2)),
                        new Log(row.getLong(2), row.getLong(3), server == null ? null : server.logSize()),
                        new Checkpoint(
                                time(row, 4),
                                store != null && store.checkpoints().failing()),
                        new Collection(
                                time(row, 5),
                                store == null ? List.of() : store.collections().doubts()),
                        columns));
    }

    private static @Nullable String time(ResultSet row, int column) throws SQLException {
        OffsetDateTime time = row.getObject(column, OffsetDateTime.class);
        return time == null
                ? null
                : time.toInstant().truncatedTo(ChronoUnit.SECONDS).toString();
    }
}
