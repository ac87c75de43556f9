package io.fedb.server.store;

import com.google.gson.Gson;
import io.fedb.protocol.FedbException;
import java.lang.System.Logger.Level;
import java.sql.Connection;
import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Asks the active server for its status. It goes through the database, the only way to an embedded server. */
public final class Inquiry {
    private static final System.Logger LOG = System.getLogger(Inquiry.class.getName());
    private static final Gson JSON = new Gson();

    /** The server looks once a second. */
    private static final Duration PATIENCE = Duration.ofSeconds(15);

    private static final long PAUSE_MILLIS = 50;

    private static final String IS_ACTIVE =
            "SELECT EXISTS (SELECT FROM " + Locks.HELD + " WHERE " + Locks.SERVER.condition() + ")";

    private Inquiry() {}

    /** Gives null if no server is active. The connection is of the server's role, and in autocommit. */
    public static @Nullable ServerStatus ask(Connection connection) throws InterruptedException {
        OwnConnection database = new OwnConnection(connection);
        if (!database.one(IS_ACTIVE, row -> row.getBoolean(1))) {
            return null;
        }
        database.execute("DELETE FROM fedb.inquiry WHERE asked < now() - interval '1 minute'");
        String id = database.one("INSERT INTO fedb.inquiry DEFAULT VALUES RETURNING id", row -> row.getString(1));
        for (long start = System.nanoTime(); System.nanoTime() - start < PATIENCE.toNanos(); ) {
            Thread.sleep(PAUSE_MILLIS);
            List<ServerStatus> answers = database.query(
                    "DELETE FROM fedb.inquiry WHERE id = ?::uuid AND answer IS NOT NULL RETURNING answer",
                    row -> JSON.fromJson(row.getString(1), ServerStatus.class),
                    id);
            if (!answers.isEmpty()) {
                return answers.get(0);
            }
            if (!database.one(IS_ACTIVE, row -> row.getBoolean(1))) {
                return null;
            }
        }
        throw new FedbException(
                "57P03", "the active server does not answer; it is frozen or still taking over, so look at its log");
    }

    /** A failure here is no reason to stop serving. */
    static void answer(OwnConnection control, Supplier<ServerStatus> status) {
        try {
            if (control.one(
                    "SELECT EXISTS (SELECT FROM fedb.inquiry WHERE answer IS NULL)", row -> row.getBoolean(1))) {
                var unused = control.query(
                        "UPDATE fedb.inquiry SET answer = ? WHERE answer IS NULL RETURNING true",
                        row -> true,
                        JSON.toJson(status.get()));
            }
        } catch (FedbException e) {
            LOG.log(Level.DEBUG, "Cannot answer fedb status: {0}", e.getMessage());
        }
    }
}
