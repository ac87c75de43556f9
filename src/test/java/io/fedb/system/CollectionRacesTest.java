package io.fedb.system;

import static io.fedb.system.Sql.assertFails;
import static io.fedb.system.Sql.execute;
import static io.fedb.system.Sql.row;
import static io.fedb.system.Sql.rows;
import static org.assertj.core.api.Assertions.assertThat;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Work that overlaps a collection. A collection outwaits open transactions before and after each mark, so a test steps
 * through it by opening the next transaction before it ends the last.
 */
class CollectionRacesTest extends CollectionBase {
    private Store.Collecting collecting;

    @Test
    void aSnapshotFromJustBeforeTheMarkReadsItsValues() throws Exception {
        Connection gate = holdBeforeFirstMark();
        Connection reader = withSnapshot(connect());
        execute(app, "UPDATE kept SET word = 'new'");
        pass(gate, reader);

        assertThat(rows(reader, "SELECT word FROM kept WHERE word LIKE 't%' ORDER BY id"))
                .containsExactly("two", "three");
        reader.commit();
        assertThat(collecting.freed()).isEqualTo(3);
    }

    @Test
    void aSnapshotOutlivesItsExporters() throws Exception {
        Connection gate = holdBeforeFirstMark();
        Connection holder = withSnapshot(connect());
        execute(app, "DELETE FROM kept");
        pass(gate, holder);
        for (int handedOn = 0; handedOn < 4; handedOn++) {
            Connection importer = connect();
            execute(importer, "BEGIN ISOLATION LEVEL REPEATABLE READ");
            execute(importer, "SET TRANSACTION SNAPSHOT '" + row(holder, "SELECT pg_export_snapshot()") + "'");
            pass(holder, importer);
            holder = importer;
        }

        assertThat(rows(holder, "SELECT word FROM kept ORDER BY id")).containsExactly("one", "two", "three");
        execute(holder, "COMMIT");
        assertThat(collecting.freed()).isEqualTo(3);
    }

    @ParameterizedTest
    @ValueSource(strings = {"INSERT INTO kept SELECT id + 10, word FROM kept", "CREATE TABLE copy AS TABLE kept"})
    void anOldSnapshotCopiesDeletedIdentifiers(String copy) throws Exception {
        Connection gate = holdBeforeFirstMark();
        Connection copier = withSnapshot(connectDirectly());
        execute(app, "DELETE FROM kept");
        pass(gate, copier);
        execute(copier, copy);
        copier.commit();

        assertThat(collecting.freed()).isZero();
    }

    @Test
    void aCopyIsDeletedAndCopiedAgain() throws Exception {
        Connection gate = holdBeforeFirstMark();
        Connection first = withSnapshot(connectDirectly());
        Connection slow = withSnapshot(connectDirectly());
        execute(app, "DELETE FROM kept");
        pass(gate, first, slow);
        execute(first, "INSERT INTO kept TABLE kept");
        first.commit();
        Connection second = withSnapshot(connectDirectly());
        execute(app, "DELETE FROM kept");
        pass(slow, second);
        execute(second, "INSERT INTO kept TABLE kept");
        second.commit();

        assertThat(collecting.work().join().freed()).isZero();
        assertThat(words()).containsExactly("one", "two", "three");
    }

    @Test
    void uncommittedValuesAreKept() throws Exception {
        Connection writer = connect();
        writer.setAutoCommit(false);
        execute(writer, "CREATE TABLE past.born (n int CONFIDENTIAL)");
        execute(writer, "INSERT INTO past.born VALUES (7)");
        execute(writer, "INSERT INTO kept VALUES (4, 'four')");
        collecting = store.startCollecting().awaitWaitFor(writer);
        writer.commit();

        assertThat(collecting.freed()).isZero();
        assertThat(row(app, "SELECT n FROM past.born")).isEqualTo("7");
        execute(app, "DROP TABLE past.born");
    }

    @Test
    void aPreparedTransactionIsOutwaited() throws Exception {
        Connection writer = connect();
        execute(writer, "BEGIN");
        execute(writer, "INSERT INTO kept VALUES (4, 'four')");
        collecting = store.startCollecting().awaitWaitFor(writer);
        execute(writer, "PREPARE TRANSACTION 'pending'");
        collecting.awaitWaitFor("prepared transaction 'pending'");
        execute(direct, "COMMIT PREPARED 'pending'");

        assertThat(collecting.freed()).isZero();
        assertThat(words()).containsExactly("one", "two", "three", "four");
    }

    @Test
    void aSuspendedPortalReadsOn() throws Exception {
        Connection reader = connect();
        reader.setAutoCommit(false);
        Connection gate = holdBeforeFirstMark();
        Statement statement = reader.createStatement();
        statement.setFetchSize(1);
        ResultSet words = statement.executeQuery("SELECT word FROM kept ORDER BY id");
        execute(app, "DELETE FROM kept");
        pass(gate, reader);

        assertThat(remaining(words)).containsExactly("one", "two", "three");
        reader.commit();
        assertThat(collecting.freed()).isEqualTo(3);
    }

    @Test
    void aHeldResultNeedsNoValuesAfterItsCommit() throws Exception {
        Connection reader = connect();
        assertFails("0A000", () -> execute(reader, "DECLARE held CURSOR WITH HOLD FOR SELECT word FROM kept"));
        reader.setAutoCommit(false);
        reader.setHoldability(ResultSet.HOLD_CURSORS_OVER_COMMIT);
        Statement statement = reader.createStatement();
        statement.setFetchSize(1);
        ResultSet words = statement.executeQuery("SELECT word FROM kept ORDER BY id");
        reader.commit();
        execute(app, "DELETE FROM kept");

        assertThat(store.collect()).isEqualTo(3);
        assertThat(remaining(words)).containsExactly("one", "two", "three");
    }

    @Test
    void aRequestHoldsIdentifiersAfterItsStatementHasEnded() throws Exception {
        String query = "SELECT word FROM kept ORDER BY id";
        Connection reader = connect();
        rows(reader, query);
        Tap.Valve replies = valves(reader).replies();
        replies.shut();
        Background<List<String>> reading = new Background<>(() -> rows(reader, query));
        Sql.await("the rows are on their way", replies::isHolding);
        execute(app, "DELETE FROM kept");
        collecting = store.startCollecting().awaitWaitFor("FEDB session");
        replies.open();

        assertThat(reading.join()).containsExactly("one", "two", "three");
        assertThat(collecting.freed()).isEqualTo(3);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aWriteHasNotReachedPostgresYet(boolean clientGivesUp) throws Exception {
        String insert = "INSERT INTO kept VALUES (?, ?)";
        Connection writer = connect();
        execute(writer, insert, 4, "four");
        Tap.Valve requests = valves(writer).requests();
        requests.shut();
        new Background<>(() -> execute(writer, insert, 5, "five"));
        Sql.await("the write is on its way", requests::isHolding);
        if (clientGivesUp) {
            writer.abort(Runnable::run);
        }
        collecting = store.startCollecting().awaitWaitFor("FEDB session");
        requests.open();

        assertThat(collecting.freed()).isZero();
        assertThat(words()).containsExactly("one", "two", "three", "four", "five");
    }

    @Test
    void aMarkThatFindsItsTableLockedTriesAgain() throws Exception {
        execute(app, "DELETE FROM kept WHERE id = 3");
        Connection gate = holdBeforeFirstMark();
        Connection altering = connect();
        altering.setAutoCommit(false);
        execute(altering, "ALTER TABLE kept ALTER id TYPE bigint");
        pass(gate, altering);
        altering.commit();

        assertThat(collecting.freed()).isEqualTo(1);
        assertThat(words()).containsExactly("one", "two");
    }

    /** Gives the transaction that the collection waits for, once it has chosen its suspects. */
    private Connection holdBeforeFirstMark() throws Exception {
        Connection gate = withSnapshot(connectDirectly());
        collecting = store.startCollecting().awaitWaitFor(gate);
        return gate;
    }

    private void pass(Connection gate, Connection... next) throws Exception {
        execute(gate, "COMMIT");
        collecting.awaitWaitFor(next);
    }

    private static List<String> remaining(ResultSet result) throws Exception {
        List<String> values = new ArrayList<>();
        while (result.next()) {
            values.add(result.getString(1));
        }
        return values;
    }

    private static Tap.Valves valves(Connection connection) throws Exception {
        return TAP.get().valves(Integer.parseInt(row(connection, "SELECT inet_client_port()")));
    }
}
