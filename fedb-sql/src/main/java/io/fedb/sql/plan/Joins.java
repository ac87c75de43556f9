package io.fedb.sql.plan;

import io.fedb.protocol.Type;
import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Op;
import io.fedb.protocol.program.Operator;
import io.fedb.sql.Sql;
import io.fedb.sql.bind.Attribute;
import io.fedb.sql.bind.Bindings;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A block's FROM and WHERE: the SQL that PostgreSQL gets for them, and the joins and filters that it leaves to the tail. */
final class Joins {
    private static final Set<String> ARITHMETIC = Set.of("+", "-", "*", "/", "%", "||");

    /** A piece that the enclave joins, with the column that each of its values goes to. */
    private record Joined(JoinOrder.Piece piece, JoinedRows rows, Map<Expr, Expr.Column> targets) {}

    private final Planning planning;
    private final Source source;
    private final Stage stage;
    private final Node block;
    private final JoinOrder order;
    private final List<Joined> joined = new ArrayList<>();
    private final List<Node> late;
    private final List<Expr> filters = new ArrayList<>();
    private final List<Operator> rechecks = new ArrayList<>();

    /** The block is the SELECT or the write that the items belong to. */
    Joins(Planning planning, Source source, Node block, List<Node> items, List<Node> where, boolean together) {
        this.planning = planning;
        this.source = source;
        this.stage = source.stage;
        this.block = block;
        this.order = new JoinOrder(planning, stage.placement, items, where, together, source.isReadOnce());
        this.late = new ArrayList<>(order.late);
        List<Node> apart =
                order.joined.stream().flatMap(piece -> piece.items().stream()).toList();
        if (!apart.isEmpty()) {
            stage.placement = stage.placement.without(column -> column.isWithin(apart));
        }
    }

    /** Whether the enclave joins any of the items. */
    boolean isSplit() {
        return !order.joined.isEmpty() || order.recursive;
    }

    /** The conjuncts on the rows that PostgreSQL streams. */
    List<Node> conjuncts() {
        return Filters.conjuncts(order.main.items(), order.main.conjuncts());
    }

    /** Plans the pieces in order, since each may read the earlier ones. */
    void open() {
        for (JoinOrder.Piece piece : order.joined) {
            Node item = piece.items().get(0);
            Node query = planning.bindings.definition(item);
            if (joined.isEmpty()
                    && order.main.items().isEmpty()
                    && !piece.outer()
                    && (query != null || item.word().equals("full"))
                    && piece.items().size() == 1
                    && stage.placement.within(piece.items()).holdsItem(item)) {
                JoinedRows rows = query == null ? new FullJoin(source, block, item) : rowsOf(item, query);
                joined.add(new Joined(piece, rows, new LinkedHashMap<>()));
                late.addAll(
                        0,
                        piece.conjuncts().stream()
                                .filter(test -> !(rows instanceof JoinedRows.Query own
                                        && own.block().narrow(item, test)))
                                .toList());
            } else {
                Nesting nesting = Nesting.ofItems(
                        source,
                        piece.items(),
                        piece.conjuncts(),
                        order.partsMasters ? Nesting.Travel.ONCE : Nesting.Travel.CHEAPEST);
                Source rows = new Source(planning, nesting, source::shadowQuery);
                rows.from(block, piece.items(), piece.conjuncts(), false).filter(false);
                joined.add(new Joined(piece, new JoinedRows.Items(nesting, rows), new LinkedHashMap<>()));
            }
        }
        late.forEach(test -> filters.add(source.compiler.condition(test)));
    }

    /** Moves the conjuncts that need the enclave into the tail, and plans the joins. */
    void filter(boolean locking) {
        Filters.apply(planning, stage, source, conjuncts(), locking);
        open();
        if (locking && (isSplit() || conjuncts().stream().anyMatch(this::comparesRows))) {
            recheckVersions();
        }
    }

    /** Whether PostgreSQL is likely to stream only some of the rows. */
    boolean isNarrowed() {
        return conjuncts().stream()
                .map(Node::bare)
                .filter(test ->
                        test.is(Form.IN) ? test.word().isEmpty() : test.word().startsWith("="))
                .anyMatch(Joins::testsGivenValue);
    }

    boolean isFiltered() {
        return planning.bindings.tables(block).size() == 1
                && conjuncts().stream().anyMatch(Joins::testsGivenValue);
    }

    private static boolean testsGivenValue(Node test) {
        return !test.any(part -> part.is(Form.SUBQUERY))
                && test.any(part -> part.is(Form.PARAMETER) || part.is(Form.LITERAL));
    }

    private boolean comparesRows(Node test) {
        return stage.placement.needsEnclave(test)
                && (test.any(part -> part.is(Form.SUBQUERY))
                        || planning.bindings.reads(test, part -> false).stream()
                                        .map(Attribute::home)
                                        .distinct()
                                        .count()
                                > 1);
    }

    /**
     * A lock that waited gives a row's newest version, beside other rows from the snapshot. A condition may hold for that
     * mixture although it held neither before nor after, so a row that is kept must be the snapshot's own.
     */
    private void recheckVersions() {
        boolean writes =
                block.is(Form.SELECT) && planning.root.any(node -> node.form().isWrite());
        if (writes || block.any(node -> node.is(Form.WHERE) && node.any(planning.routines::mayHaveEffects))) {
            throw new Unsupported(
                    "a write inside WITH or a function with effects, in a locking statement that compares rows,");
        }
        for (Node table : planning.bindings.tables(block)) {
            boolean locked = block.is(Form.SELECT) || planning.bindings.isWritten(table);
            if (locked && planning.bindings.relation(table).ordinary()) {
                String rowId = (table.has(Form.ALIAS)
                                ? Sql.quoteIdentifier(table.get(Form.ALIAS).word())
                                : table.name().sql())
                        + ".ctid";
                rechecks.add(new Operator.Recheck(stage.readPlain(
                        Type.BOOLEAN,
                        SqlText.of("(" + rowId + " IS NULL OR EXISTS (SELECT FROM "
                                + table.name().sql() + " " + Stage.ROW + " WHERE " + Stage.ROW + ".ctid = " + rowId
                                + " OFFSET 0))"))));
            }
        }
    }

    /** The value of a column that one of the joined pieces has, or of an expression that it can give; otherwise null. */
    @Nullable
    Term column(Node node) {
        Attribute column = planning.bindings.attribute(node);
        if (column == null) {
            return evaluate(node);
        }
        Joined owner = owner(column);
        if (owner == null) {
            return null;
        }
        return Nesting.through(owner.rows().column(node, column), expr -> target(owner, expr));
    }

    /** The same for a plain column that becomes a result column unexamined, if it can. */
    @Nullable
    Expr passOn(Node node, int output) {
        Attribute column = planning.bindings.attribute(node);
        Joined owner = column == null ? null : owner(column);
        if (column == null || owner == null) {
            return null;
        }
        Expr value = owner.rows().passOn(node, column, output);
        return value == null ? null : target(owner, value);
    }

    /** If the rows are just those of one nested query, has that stop after so many. A recursion then need not end. */
    void stopAfter(Supplier<Expr> rows) {
        if (joined.size() == 1
                && order.main.items().isEmpty()
                && filters.isEmpty()
                && joined.get(0).rows() instanceof JoinedRows.Query only) {
            only.block().stopAfter(rows.get());
        }
    }

    /** Adds the joins to the tail, once nothing more will be asked of them. */
    void close() {
        for (Joined each : joined) {
            stage.tail.add(new Operator.Join(
                    each.rows().close(List.copyOf(each.targets().keySet())),
                    each.targets().values().stream().map(Expr.Column::index).toList(),
                    each.piece().outer()));
        }
        if (!filters.isEmpty()) {
            stage.tail.add(new Operator.Filter(Predicates.all(Op.AND, filters)));
        }
        stage.tail.addAll(rechecks);
    }

    /** FROM and WHERE, for the rows that PostgreSQL streams. */
    SqlText sql() {
        List<SqlText> items = order.main.items().stream().map(stage.sql::write).toList();
        SqlText sql = SqlText.of(items.isEmpty() ? "" : "FROM").add(SqlText.join(",", items));
        sql.add("WHERE " + stage.sql.guards(block)).add(stage.sql.restrictions(block));
        order.main.conjuncts().forEach(test -> sql.add(stage.sql.conjunct(test)).add("AND"));
        return sql.add("true");
    }

    /** PostgreSQL evaluates what the enclave cannot before the join, unless that may put NULLs in the columns' place. */
    private @Nullable Term evaluate(Node node) {
        if (joined.isEmpty()
                || !node.form().isExpression()
                || !node.any(this::isBeyondEnclave)
                || !Pushdown.isPortable(planning, node)) {
            return null;
        }
        Set<Attribute> read = planning.bindings.reads(node, part -> false);
        Joined owner = read.isEmpty() ? null : owner(read.iterator().next());
        if (owner == null
                || owner.piece().outer()
                || !read.stream()
                        .allMatch(column -> column.isWithin(owner.piece().items()))) {
            return null;
        }
        Term value = owner.rows().evaluate(owner.piece().items().get(0), node, source);
        return value == null ? null : Nesting.through(value, expr -> target(owner, expr));
    }

    private boolean isBeyondEnclave(Node part) {
        Attribute column = part.is(Form.COLUMN) ? planning.bindings.attribute(part) : null;
        Attribute.Origin origin = column == null ? null : column.origin();
        return (part.is(Form.OPERATOR) && !part.isComparison() && !ARITHMETIC.contains(part.word()))
                || part.is(Form.ARRAY)
                || (origin != null && Type.ofOid(origin.column().typeOid()) == null)
                || (column == null && part.form().isExpression() && !Placement.hasEnclaveForm(part));
    }

    private @Nullable Joined owner(Attribute column) {
        return joined.stream()
                .filter(each -> column.isWithin(each.piece().items()))
                .findFirst()
                .orElse(null);
    }

    private Expr target(Joined owner, Expr value) {
        return owner.targets().computeIfAbsent(value, key -> stage.reserve(value.type()));
    }

    private JoinedRows rowsOf(Node item, Node query) {
        Node cte = planning.bindings.commonTable(item);
        JoinedRows known = planning.definitions.commonTables.get(cte);
        if (known != null) {
            return known;
        }
        refuseMoving(item, query);
        Nesting nesting = Nesting.ofQuery(source, query);
        Block block = Block.nested(planning, nesting, query);
        if (cte == null
                || (!nesting.isIndependent() && !query.any(this::mayDiffer))
                || !planning.root.any(other -> !other.equals(item)
                        && !planning.bindings.isSelfReference(other)
                        && cte.equals(planning.bindings.commonTable(other)))) {
            return new JoinedRows.Query(nesting, block);
        }
        JoinedRows common = new JoinedRows.Common(nesting, block);
        planning.definitions.commonTables.put(cte, common);
        return common;
    }

    /** Whether two runs in one snapshot may give different rows. */
    private boolean mayDiffer(Node part) {
        return planning.routines.isUnrepeatable(part)
                || part.is(Form.LIMIT)
                || part.is(Form.OFFSET)
                || part.is(Form.OVER)
                || !part.items(Form.DISTINCT).isEmpty();
    }

    /** The query's SQL goes where other names are in scope. */
    private void refuseMoving(Node item, Node query) {
        Bindings bindings = planning.bindings;
        Node cte = bindings.commonTable(item);
        boolean lateral = cte == null && !item.word().isEmpty();
        if (cte != null && cte.has(Form.OTHER)) {
            throw bindings.refusal("SEARCH or CYCLE", query);
        }
        boolean own = cte == null
                || planning.root.any(node ->
                        node.items(Form.WITH).contains(cte) && node.children().contains(block));
        if (!lateral
                && query.any(
                        node -> readsOutside(node, query) && !(own && bindings.keepsMeaning(node, planning.root)))) {
            throw bindings.refusal(
                    "this outer column in a WITH query, or in a derived table that is not LATERAL,", query);
        }
    }

    private boolean readsOutside(Node node, Node query) {
        return node.children().isEmpty()
                && planning.bindings.reads(node, part -> false).stream()
                        .anyMatch(column -> !column.isWithin(List.of(query)));
    }
}
