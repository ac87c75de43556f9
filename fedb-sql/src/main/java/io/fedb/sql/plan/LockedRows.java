package io.fedb.sql.plan;

import io.fedb.protocol.Type;
import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Slot;
import io.fedb.sql.Sql;
import io.fedb.sql.bind.Attribute;
import io.fedb.sql.bind.Output;
import io.fedb.sql.bind.Write;
import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A query inside a write that locks only its first rows, where the enclave decides which those are. It runs before the
 * write, in stages of its own, and the write's SQL has its rows in its place. So they must be plain values or FIDs.
 */
final class LockedRows {
    private static final Set<Form> CLAUSES = Set.of(Form.WITH, Form.FROM, Form.WHERE);
    private static final Set<String> EQUALITIES = Set.of("=", "= any");

    /** One result column: the text of an array of its values, and the SQL around that to make one of them again. */
    private record Column(Slot text, String arrayType, String cast, String label) {}

    final Node query;

    private final Planning planning;
    private final List<Column> columns = new ArrayList<>();

    /** Turns the rows into one, which is what the first stage of a write expects to follow. */
    private final Stage gatherer;

    private LockedRows(Planning planning, Node query) {
        this.planning = planning;
        this.query = query;
        this.gatherer = planning.first.next();
    }

    /** Gives the stages that come before the write's own; none unless the statement has just one such query. */
    static List<Stage> plan(Planning planning) {
        List<Node> queries = new ArrayList<>();
        planning.root.children().stream()
                .filter(clause -> CLAUSES.contains(clause.form()))
                .forEach(clause -> clause.walk(part -> {
                    if (applies(planning, part)) {
                        queries.add(part);
                    }
                }));
        return queries.size() == 1 ? new LockedRows(planning, queries.get(0)).stages() : List.of();
    }

    /** A query that gives the rows, in a stage that directly follows. */
    SqlText sql(Stage stage) {
        List<SqlText> items = columns.stream()
                .map(column -> SqlText.of("CAST(pg_catalog.unnest(CAST(")
                        .add(stage.value(column.text()))
                        .add("AS " + column.arrayType() + "))" + column.cast() + " AS " + column.label()))
                .toList();
        return SqlText.of("SELECT").add(SqlText.join(",", items));
    }

    /** Whether the write can only find rows that the query has locked, which look the same in any later snapshot. */
    boolean includeAllOf(Write write) {
        return Filters.own(write.node()).stream()
                .filter(test -> test.children().size() == 2
                        && (test.is(Form.IN) ? test.word().isEmpty() : EQUALITIES.contains(test.word())))
                .anyMatch(test -> isLockedKey(write, test.child(0), test.child(1))
                        || isLockedKey(write, test.child(1), test.child(0)));
    }

    private boolean isLockedKey(Write write, Node own, Node other) {
        Attribute key = storedColumn(own);
        Attribute locked = storedColumn(other);
        List<Node> from = query.get(Form.SELECT).items(Form.FROM);
        return key != null
                && locked != null
                && own.bare().is(Form.COLUMN)
                && write.table().equals(key.table())
                && (key.name().equals("ctid") || write.relation().uniqueKeys().contains(Set.of(key.name())))
                && locked.name().equals(key.name())
                && from.size() == 1
                && from.get(0).equals(locked.table())
                && planning.bindings.relation(from.get(0)).oid()
                        == write.relation().oid();
    }

    /** The table's column whose values an expression passes on unchanged, if there is one. */
    private @Nullable Attribute storedColumn(Node expression) {
        Node value = expression.bare();
        List<Attribute> columns = value.is(Form.SUBQUERY) ? planning.bindings.columns(value.child(0)) : List.of();
        Attribute column = value.is(Form.COLUMN)
                ? planning.bindings.attribute(value)
                : columns.size() == 1 && !value.word().equals("exists") ? columns.get(0) : null;
        if (column == null || column.definitions().isEmpty()) {
            return column;
        }
        return column.definitions().size() == 1
                ? storedColumn(column.definitions().get(0))
                : null;
    }

    private static boolean applies(Planning planning, Node query) {
        return query.has(Form.LOCKING)
                && (query.has(Form.LIMIT) || query.has(Form.OFFSET))
                && !query.items(Form.SELECT).isEmpty()
                && !planning.bindings.columns(query).isEmpty()
                && !query.any(part -> part.is(Form.WITH) || planning.bindings.commonTable(part) != null)
                && planning.bindings.reads(query, part -> false).stream()
                        .allMatch(column -> column.isWithin(List.of(query)))
                && isRead(planning, query)
                && planning.placement.without(column -> false).holds(query);
    }

    private static boolean isRead(Planning planning, Node query) {
        return planning.root.any(part -> query.equals(planning.bindings.definition(part))
                || (part.is(Form.SUBQUERY) && query.equals(part.child(0))));
    }

    private List<Stage> stages() {
        List<Stage> stages = new ArrayList<>();
        if (OrderedLocks.applies(planning, query)) {
            stages.addAll(OrderedLocks.plan(planning, query, this::read));
        } else {
            read(Block.outermost(planning, planning.first, query));
            stages.add(planning.first);
        }
        gatherer.run(SqlText.of("SELECT").add(gatherer.selectList()));
        stages.add(gatherer);
        planning.locked = this;
        return stages;
    }

    /** A locking query does not group, so each column keeps its place through the tail. */
    private void read(Block block) {
        for (Output output : planning.bindings.outputs(query.get(Form.SELECT).get(Form.TARGETS))) {
            Node value = output.expression().bare();
            Expr.Column read;
            String cast;
            Catalog.Column secret = block.stage.placement.fids(value);
            if (secret != null && secret.isOptional()) {
                read = block.stage.readPlain(
                        Type.TEXT, block.stage.sql.fids(value).add("::pg_catalog.text"));
                cast = "AS " + OptionalCell.recordType(secret) + ")";
            } else if (secret != null) {
                read = block.stage.readPlain(Type.BIGINT, block.stage.sql.fids(value));
                cast = "AS pg_catalog.int8)";
            } else {
                block.refuseIf(
                        !block.source.isPlain(value) && !Placement.isValue(value),
                        "a computed column in a subquery that locks its first rows");
                int oid = block.source.typeOid(value);
                Type known = Type.ofOid(oid);
                read = block.source.cast(value, known == null ? Type.TEXT : known);
                cast = "AS " + planning.asText.name(oid) + ") " + planning.asText.collation(value);
            }
            SqlText array =
                    gatherer.array(new Slot.Plain(read.index(), read.type().oid()));
            Type type = secret != null && secret.isOptional() ? secret.type() : read.type();
            Expr.Column text = gatherer.readPlain(Type.TEXT, exactText(array, type));
            columns.add(new Column(
                    new Slot.Plain(text.index(), Type.TEXT.oid()),
                    Casts.sql(read.type(), -1) + "[]",
                    cast,
                    Sql.quoteIdentifier(output.label())));
        }
        block.close();
    }

    /** A session can ask PostgreSQL to round the floats that it prints, and the write would store those. */
    private static SqlText exactText(SqlText array, Type elements) {
        SqlText text = SqlText.of("CAST(").add(array).add("AS pg_catalog.text)");
        if (elements != Type.REAL && elements != Type.DOUBLE) {
            return text;
        }
        return SqlText.of("""
                CASE WHEN fedb.fail_if_any(
                    ARRAY[pg_catalog.current_setting('extra_float_digits')::pg_catalog.int4 OPERATOR(pg_catalog.<) 1], '0A000',
                    'a float in a subquery that locks its first rows needs extra_float_digits above 0') THEN""").add(text).add("END");
    }
}
