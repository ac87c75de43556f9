package io.fedb.sql.plan;

import io.fedb.protocol.Type;
import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Operator;
import io.fedb.protocol.program.Slot;
import io.fedb.sql.Sql;
import io.fedb.sql.bind.Attribute;
import io.fedb.sql.bind.Relation;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A SELECT that locks its first rows in a confidential order. One stage sorts, and shortlists the first few keys. A
 * second has PostgreSQL lock those rows one by one, tests them again, and stops at the limit. If too few can be had, both
 * run again with a longer list.
 */
final class OrderedLocks extends Block {
    private static final String LISTED = "\"fedb.listed\"";

    /** A column that finds a shortlisted row again. A nullable one is on the inner side of an outer join. */
    private record Key(String sql, @Nullable Type type, boolean nullable) {}

    private final Node select;
    private final Joins joins;
    private final Rows rows;
    private final SqlText listed = new SqlText();

    private OrderedLocks(Planning planning, Stage stage, Node query) {
        super(planning, stage, null, query);
        this.select = query.get(Form.SELECT);
        this.joins = source.from(select, select.items(Form.FROM), Filters.own(select), true);
        this.rows = new Rows(planning, source, null);
        refuseIf(joins.isSplit(), "a locking clause on a join that the enclave does");
    }

    static boolean applies(Planning planning, Node query) {
        return query.has(Form.SELECT)
                && query.has(Form.LOCKING)
                && (query.has(Form.LIMIT) || query.has(Form.OFFSET))
                && query.has(Form.ORDER_BY)
                && planning.placement.needsEnclave(query.get(Form.ORDER_BY));
    }

    /** Gives the two stages. The consumer reads the columns of the second's block, and closes it. */
    static List<Stage> plan(Planning planning, Node query, Consumer<Block> reader) {
        OrderedLocks sorting = new OrderedLocks(planning, planning.first, query);
        OrderedLocks locking = new OrderedLocks(planning, planning.first.next(), query);
        List<Key> keys = sorting.keys();
        locking.lock(keys, sorting.shortlist(keys));
        // The first stage sends the tables of both.
        reader.accept(locking);
        sorting.close();
        return List.of(sorting.stage, locking.stage);
    }

    @Override
    Term term(int index) {
        return rows.term(output(index));
    }

    @Override
    @Nullable
    Expr passOn(int index, int output) {
        return rows.passOn(output(index), output);
    }

    @Override
    SqlText finish() {
        source.close();
        stage.sql.replace(select.get(Form.TARGETS), stage.selectList());
        SqlText sql = stage.sql.write(select);
        if (stage.isFirst()) {
            return sql;
        }
        query.children().stream()
                .filter(part -> part.is(Form.LOCKING))
                .forEach(clause -> sql.add(stage.sql.write(clause)));
        return SqlText.of("SELECT " + Stage.ROW + ".* FROM")
                .add(listed)
                .add(", LATERAL")
                .add(sql.parenthesised())
                .add(Stage.ROW);
    }

    @Override
    SqlText shadowQuery(SqlText value) {
        return planning.shadow
                .write(query.find(Form.WITH))
                .add("SELECT")
                .add(value)
                .add(planning.shadow.write(select.find(Form.FROM)));
    }

    private Node output(int index) {
        return bindings.outputs(select.get(Form.TARGETS))
                .get(index)
                .expression()
                .bare();
    }

    private List<Key> keys() {
        Routines routines = planning.routines;
        refuseIf(
                hasTies()
                        || select.has(Form.INTO)
                        || query.any(node -> node.form().isWrite() || routines.mayHaveEffects(node))
                        || select.get(Form.TARGETS).anyInBlock(routines::returnsSet),
                "WITH TIES, a write, or a volatile or set-returning function, beside a locking clause with ORDER BY and LIMIT,");
        // The shortlist would show PostgreSQL how more confidential values than those locked lie among the public ones.
        for (Node key : query.items(Form.ORDER_BY)) {
            if (bindings.sources(bindings.resolve(key.child(0))).stream()
                    .anyMatch(part -> part.any(bindings::isOptional))) {
                throw bindings.refusal("a locking clause with LIMIT, in the order of an OPTIONAL column,", key);
            }
        }
        List<Key> keys = new ArrayList<>();
        select.items(Form.FROM).forEach(item -> addKeys(item, false, keys));
        refuseIf(keys.isEmpty(), "a locking clause without a table");
        return keys;
    }

    private void addKeys(Node item, boolean nullable, List<Key> keys) {
        if (item.is(Form.JOIN)) {
            addKeys(
                    item.child(0),
                    nullable || item.word().endsWith("right") || item.word().endsWith("full"),
                    keys);
            addKeys(
                    item.child(1),
                    nullable || item.word().endsWith("left") || item.word().endsWith("full"),
                    keys);
            return;
        } else if (item.is(Form.NESTED_JOIN) && !item.has(Form.ALIAS)) {
            addKeys(item.child(0), nullable, keys);
            return;
        }
        refuseIf(
                !bindings.tables(select).contains(item) || item.any(part -> part.is(Form.NAMES) || part.is(Form.OTHER)),
                "a locking clause with ORDER BY and LIMIT on anything but tables");
        Relation relation = bindings.relation(item);
        String table = item.has(Form.ALIAS)
                ? Sql.quoteIdentifier(item.get(Form.ALIAS).word())
                : item.name().sql();
        Set<String> names = planning.primaryKey(relation);
        List<Key> primary = relation.columns().stream()
                .filter(column -> names.contains(column.name()))
                .map(column -> new Key(
                        table + '.' + Sql.quoteIdentifier(column.name()), Type.ofOid(column.typeOid()), nullable))
                .toList();
        if (relation.uniqueKeys().contains(names) && primary.stream().allMatch(key -> key.type() != null)) {
            keys.addAll(primary);
            return;
        }
        // A ctid loses a row that is changed meanwhile, which SKIP LOCKED might have skipped anyway.
        refuseIf(
                !relation.ordinary()
                        || query.children().stream()
                                .anyMatch(part ->
                                        part.is(Form.LOCKING) && part.word().isEmpty()),
                "a locking clause with ORDER BY and LIMIT, without SKIP LOCKED or a primary key,");
        keys.add(new Key(table + ".ctid", null, nullable));
    }

    private List<Slot> shortlist(List<Key> keys) {
        Attribute leading = Filters.leadingColumn(planning, stage, query);
        if (leading == null) {
            joins.filter(false);
        } else {
            Filters.applyUnderLimit(planning, stage, source, select, joins.conjuncts(), leading);
        }
        stage.tail.add(new Operator.Sort(
                query.items(Form.ORDER_BY).stream().map(rows::sortKey).toList()));
        limit(Operator.Limit.Role.SHORTLIST);
        List<Slot> slots = new ArrayList<>();
        for (Key key : keys) {
            Type type = key.type();
            SqlText sql = SqlText.of(key.sql());
            slots.add(
                    type == null
                            ? new Slot.Plain(
                                    stage.readOpaque(Stage.TID_OID, sql).index(), Stage.TID_OID)
                            : new Slot.Plain(stage.readPlain(type, sql).index(), type.oid()));
        }
        return slots;
    }

    private void lock(List<Key> keys, List<Slot> shortlist) {
        stage.sql.rereadTables();
        Filters.applyToFew(planning, stage, source, select, joins.conjuncts());
        List<String> names =
                IntStream.range(0, keys.size()).mapToObj(i -> "fedb." + i).toList();
        for (int i = 0; i < keys.size(); i++) {
            String equals = keys.get(i).nullable() ? " IS NOT DISTINCT FROM " : " = ";
            stage.sql.restrict(
                    select, SqlText.of(keys.get(i).sql() + equals + LISTED + '.' + Sql.quoteIdentifier(names.get(i))));
        }
        List<SqlText> arrays = shortlist.stream()
                .map(slot ->
                        SqlText.of("pg_catalog.unnest").add(stage.array(slot).parenthesised()))
                .toList();
        listed.add("ROWS FROM")
                .add(SqlText.join(",", arrays).parenthesised())
                .add(LISTED + Splicer.columnList(names.stream()));
        limit(Operator.Limit.Role.QUOTA);
        // No row may leave before the quota is met, so a sort that changes no order holds them.
        stage.tail.add(new Operator.Sort(List.of(new Operator.SortKey(new Expr.Null(Type.BOOLEAN), false, false))));
        stage.lockRows();
    }
}
