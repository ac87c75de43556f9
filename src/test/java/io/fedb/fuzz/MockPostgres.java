package io.fedb.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fedb.fuzz.Scenario.Cell;
import io.fedb.protocol.FedbException;
import io.fedb.protocol.Type;
import io.fedb.protocol.wire.Backend;
import io.fedb.protocol.wire.Buffer;
import io.fedb.protocol.wire.ErrorResponse;
import io.fedb.protocol.wire.Field;
import io.fedb.protocol.wire.Formats;
import io.fedb.protocol.wire.Frontend;
import io.fedb.protocol.wire.Message;
import io.fedb.protocol.wire.Value;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One session of a PostgreSQL that keeps to the protocol, and takes its results from a scenario. */
final class MockPostgres {
    private static final List<Integer> ID_AND_PAY = List.of(Type.INTEGER.oid(), Type.NUMERIC.oid());

    private record Portal(String sql, List<Value> values) {}

    private final Scenario scenario;
    private final Map<String, Frontend.Parse> statements = new HashMap<>();
    private final Map<String, Portal> portals = new HashMap<>();
    private boolean failing;

    MockPostgres(Scenario scenario) {
        this.scenario = scenario;
    }

    void answer(Message request, Buffer out) {
        char type = request.type();
        failing &= type != Frontend.SYNC;
        if (failing) {
            return;
        }
        try {
            switch (type) {
                case Frontend.PARSE -> parse(Frontend.Parse.read(request), out);
                case Frontend.BIND -> bind(Frontend.Bind.read(request), out);
                case Frontend.DESCRIBE -> describe(Frontend.Named.read(request), out);
                case Frontend.EXECUTE -> execute(find(portals, request.string()), out);
                case Frontend.QUERY -> execute(new Portal(request.string(), List.of()), out);
                case Frontend.CLOSE -> Backend.writeEmpty(out, Backend.CLOSE_COMPLETE);
                default -> {}
            }
        } catch (FedbException e) {
            ErrorResponse.of(e).write(out);
            failing = type != Frontend.QUERY;
        }
        if (type == Frontend.SYNC || type == Frontend.QUERY || type == Frontend.FUNCTION_CALL) {
            out.begin(Backend.READY).int8('I').end();
        }
    }

    private void parse(Frontend.Parse parse, Buffer out) {
        if (parse.sql().contains("FEDB refused")) {
            throw new FedbException("42703", "no such column");
        }
        statements.put(parse.name(), parse);
        Backend.writeEmpty(out, Backend.PARSE_COMPLETE);
    }

    private void bind(Frontend.Bind bind, Buffer out) {
        portals.put(bind.portal(), new Portal(find(statements, bind.statement()).sql(), bind.values()));
        Backend.writeEmpty(out, Backend.BIND_COMPLETE);
    }

    private void describe(Frontend.Named target, Buffer out) {
        String sql = target.portal()
                ? find(portals, target.name()).sql()
                : find(statements, target.name()).sql();
        if (!target.portal()) {
            List<Integer> declared = statements.get(target.name()).types();
            boolean inferred = sql.contains("$2") && declared.stream().allMatch(type -> type == 0);
            Backend.writeParameterDescription(out, inferred ? ID_AND_PAY : declared);
        }
        List<Cell> row = sql.contains("fedb.report") ? List.of() : scenario.rowFor(sql);
        Backend.writeFields(
                out,
                row.stream()
                        .map(cell -> new Field("c", 0, 0, cell.typeOid(), -1, -1))
                        .toList(),
                Formats.TEXT);
    }

    private void execute(Portal portal, Buffer out) {
        List<List<Cell>> rows = rowsOf(portal);
        if (portal.sql().contains("fedb.report")) {
            rows.forEach(row -> report(row, out));
        } else {
            rows.forEach(row -> out.begin(Backend.DATA_ROW)
                    .list(row, cell -> out.value(cell.binary()))
                    .end());
        }
        Backend.writeCommandComplete(out, portal.sql().contains("INSERT") ? "INSERT 0 1" : "SELECT " + rows.size());
    }

    private List<List<Cell>> rowsOf(Portal portal) {
        String sql = portal.sql();
        if (sql.contains("pg_attribute") && !portal.values().isEmpty()) {
            byte[] names = portal.values().get(0).bytes();
            boolean hires = names != null && new String(names, UTF_8).contains("hires");
            String relation = "1,16400,public," + (hires ? "hires" : "staff") + ",t,f,shape,1,1,";
            return Stream.of(
                            "tableoid,-6,26,-1,0,f,,f,",
                            "ctid,-1,27,-1,0,f,,f,",
                            "id,1,23,-1,0,t,,f,",
                            "pay,2,16500,-1,0,f,,f,p" + (hires ? 3 : 1),
                            "born,3,16501,-1,0,f,,f,p" + (hires ? 4 : 2))
                    .map(column -> texts(relation + column))
                    .toList();
        } else if (sql.contains("statement_timeout")) {
            return List.of(texts(sql.contains("pg_backend_pid") ? "100,0,t" : "0"));
        } else if (sql.contains("pg_proc")) {
            return List.of(texts("array_agg,t,f,f"));
        } else if (sql.contains("format_type")) {
            return List.of(texts("tid"));
        } else if (sql.contains("current_user")) {
            return List.of(texts("mock"));
        }
        List<Cell> row = scenario.rowFor(sql);
        return row.isEmpty() ? List.of() : List.of(row, row);
    }

    private static void report(List<Cell> row, Buffer out) {
        Buffer record = new Buffer();
        record.longList(row, cell -> record.int32(cell.typeOid()).value(cell.binary()));
        out.begin(Backend.NOTICE).int8('C').string("01FED");
        out.int8('M')
                .string(HexFormat.of().formatHex(Parts.drain(record)))
                .int8(0)
                .end();
    }

    private static List<Cell> texts(String values) {
        return Stream.of(values.split(",", -1))
                .map(text -> new Cell(Type.TEXT, text.getBytes(UTF_8)))
                .toList();
    }

    private static <T> T find(Map<String, T> named, String name) {
        T found = named.get(name);
        if (found == null) {
            throw new FedbException("26000", "no such statement or portal");
        }
        return found;
    }
}
