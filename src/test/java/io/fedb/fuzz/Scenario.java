package io.fedb.fuzz;

import static io.fedb.protocol.Type.BIGINT;
import static io.fedb.protocol.Type.DATE;
import static io.fedb.protocol.Type.INTEGER;
import static io.fedb.protocol.Type.NUMERIC;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.fedb.protocol.Type;
import io.fedb.protocol.wire.Buffer;
import io.fedb.protocol.wire.Frontend;
import io.fedb.sql.Collations;
import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.catalog.Layout;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.Stream;

/**
 * A statement of an application's, and what PostgreSQL returns for the SQL that comes of it.
 *
 * @param results of which the first whose mark the SQL holds applies
 */
record Scenario(String sql, List<Result> results) {
    static final Catalog CATALOG = new Catalog(1, List.of(table("staff", 1), table("hires", 3)));

    /** In the SQL that PostgreSQL only analyses. */
    private static final String SHADOW = "AS pg_catalog.text) AS";

    private static final Cell ID = new Cell(INTEGER, new byte[] {0, 0, 0, 7});
    private static final Cell PLACE = new Cell(Type.TEXT, "(0,1)".getBytes(UTF_8));
    private static final Result PLACE_TYPE = new Result("\"ctid\" FROM", new Cell(27, null));

    /** These store the values whose FIDs the others read. */
    static final List<Scenario> SETUP =
            Stream.of("staff", "hires").map(Scenario::insertInto).toList();

    static final List<Scenario> ALL = List.of(
            new Scenario("SELECT 1; COMMIT", List.of(new Result("SELECT 1", ID))),
            insertInto("hires"),
            new Scenario(
                    "SELECT id, pay, born FROM staff",
                    List.of(
                            new Result(SHADOW, ID, typed(NUMERIC), typed(DATE)),
                            new Result("staff", ID, fid(1), fid(2)))),
            new Scenario(
                    "SELECT array_agg(pay), sum(pay) FROM staff WHERE pay > 1",
                    List.of(
                            new Result(SHADOW, new Cell(NUMERIC.arrayOid(), null), typed(NUMERIC)),
                            new Result("staff", fid(1)))),
            new Scenario(
                    "UPDATE hires SET pay = pay * 2",
                    List.of(new Result("FOR NO KEY UPDATE", fid(3), PLACE), PLACE_TYPE)),
            new Scenario(
                    "INSERT INTO hires VALUES (7, 1) ON CONFLICT (id) DO UPDATE SET pay = hires.pay + 1",
                    List.of(
                            new Result("fedb.report", PLACE, new Cell(Type.BOOLEAN, new byte[] {1}), fid(3)),
                            PLACE_TYPE)),
            new Scenario("COPY hires (id, pay) FROM STDIN", List.of()),
            new Scenario(
                    "COPY (SELECT born FROM staff) TO STDOUT",
                    List.of(new Result(SHADOW, typed(DATE)), new Result("staff", fid(2)))));

    @SuppressWarnings("ArrayRecordComponent") // Cells are never compared.
    record Cell(int typeOid, byte[] binary) {
        Cell(Type type, byte[] binary) {
            this(type.oid(), binary);
        }
    }

    record Result(String mark, List<Cell> row) {
        Result(String mark, Cell... row) {
            this(mark, List.of(row));
        }
    }

    byte[] request() {
        Buffer request = new Buffer();
        new Frontend.Query(sql).write(request);
        if (sql.endsWith("STDIN")) {
            request.begin(Frontend.COPY_DATA).raw(UTF_8.encode("7\t2.5\n")).end();
            request.begin(Frontend.COPY_DONE).end();
        }
        return Parts.drain(request);
    }

    List<Cell> rowFor(String sent) {
        return results.stream()
                .filter(result -> sent.contains(result.mark()))
                .map(Result::row)
                .findFirst()
                .orElse(List.of());
    }

    private static Scenario insertInto(String table) {
        return new Scenario("INSERT INTO " + table + " VALUES (7, 2.5, '2001-02-03')", List.of());
    }

    private static Catalog.Table table(String name, int partition) {
        return new Catalog.Table(
                "public",
                name,
                List.of(
                        new Catalog.Column("pay", partition, NUMERIC, -1, Collations.NONE, null),
                        new Catalog.Column("born", partition + 1, DATE, -1, Collations.NONE, null)),
                List.of(),
                List.of(),
                null,
                new Layout(List.of("id", "pay", "born"), List.of()));
    }

    private static Cell typed(Type type) {
        return new Cell(type, null);
    }

    /** The partition's first value. */
    private static Cell fid(long partition) {
        return new Cell(
                BIGINT, ByteBuffer.allocate(Long.BYTES).putLong(partition << 48).array());
    }
}
