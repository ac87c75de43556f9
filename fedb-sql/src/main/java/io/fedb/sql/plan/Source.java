package io.fedb.sql.plan;

import io.fedb.protocol.Type;
import io.fedb.protocol.program.Expr;
import io.fedb.sql.bind.Attribute;
import io.fedb.sql.bind.Bindings;
import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The rows that PostgreSQL streams to a tail. It selects whichever FIDs and plain values the tail asks for. */
final class Source implements Compiler.Row {
    private static final int RECORD_OID = 2249;

    private record Key(Object value, Type type) {}

    final Compiler compiler;
    final Stage stage;

    private final Planning planning;
    private final Bindings bindings;

    private final UnaryOperator<SqlText> shadowQuery;
    private final Map<Key, Expr.Column> columns = new HashMap<>();
    private final Map<Key, Expr> optionalColumns = new HashMap<>();
    private final Map<Node, Integer> types = new HashMap<>();
    private final Map<Node, Expr.Column> selected = new HashMap<>();

    private final @Nullable Nesting nesting;
    private final boolean maySendTables;
    private final Subqueries subqueries;
    private @Nullable Joins joins;

    /**
     * For a statement's outermost block.
     *
     * @param shadowQuery turns an expression's shadow into a query that has it as its last column
     * @param maySendTables whether the stage's SQL will be a {@link Stage#select}
     */
    Source(Planning planning, Stage stage, UnaryOperator<SqlText> shadowQuery, boolean maySendTables) {
        this(planning, stage, null, shadowQuery, maySendTables);
    }

    Source(Planning planning, Nesting nesting, UnaryOperator<SqlText> shadowQuery) {
        this(planning, nesting.stage, nesting, shadowQuery, nesting.shared || nesting.parent.maySendTables);
    }

    private Source(
            Planning planning,
            Stage stage,
            @Nullable Nesting nesting,
            UnaryOperator<SqlText> shadowQuery,
            boolean maySendTables) {
        this.planning = planning;
        this.bindings = planning.bindings;
        this.stage = stage;
        this.nesting = nesting;
        this.shadowQuery = shadowQuery;
        this.maySendTables = maySendTables;
        this.compiler = new Compiler(planning, this);
        this.subqueries = new Subqueries(this, compiler, UnaryOperator.identity(), Nesting.Travel.CHEAPEST);
    }

    /** Gives the rows the FROM items and conjuncts of a block. See {@link JoinOrder} for {@code together}. */
    Joins from(Node block, List<Node> items, List<Node> where, boolean together) {
        joins = new Joins(planning, this, block, items, where, together);
        return joins;
    }

    /** Adds the joins to the tail, once nothing more will be asked of the rows. */
    void close() {
        if (joins != null) {
            joins.close();
        }
        stage.countRows();
    }

    /** The SQL for the rows, put together anew from the block's FROM items and conjuncts. */
    SqlText select() {
        return SqlText.of("SELECT")
                .add(stage.selectList())
                .add(Objects.requireNonNull(joins).sql());
    }

    /** Whether its rows are likely to be few, beside those of the tables. */
    boolean isNarrowed() {
        return (joins != null && joins.isNarrowed())
                || planning.root.has(Form.LIMIT)
                || (nesting != null && (!nesting.shared || nesting.parent.isNarrowed()));
    }

    /** Whether they are those of one table that pass some test against a given value. */
    boolean isFiltered() {
        return joins != null && joins.isFiltered();
    }

    /** Whether they are a query's, are the same for every outer row, and can have tables sent ahead of them. */
    boolean isReadOnce() {
        return maySendTables
                && (nesting == null || nesting.isIndependent())
                && !planning.root.any(node -> node.form().isWrite() || node.is(Form.LOCKING));
    }

    boolean maySendTables() {
        return maySendTables;
    }

    SqlText shadowQuery(SqlText value) {
        return shadowQuery.apply(value);
    }

    /** Whether the node has the rows of a subquery that the enclave finishes. */
    boolean isSubquery(Node node) {
        return subqueries.applies(node);
    }

    @Override
    public @Nullable Term supply(Node node) {
        if (subqueries.applies(node)) {
            return subqueries.compile(node);
        }
        Term other = joins == null ? null : joins.column(node);
        other = other == null && nesting != null ? nesting.outerValue(node) : other;
        if (other != null) {
            return other;
        }
        Catalog.Column secret = stage.placement.fids(node);
        if (secret != null && secret.isOptional()) {
            return Term.of(
                    optionalColumns.computeIfAbsent(
                            key(node, secret.type()),
                            key -> stage.sql.optional(node).read(stage)),
                    Collating.of(secret));
        } else if (secret != null) {
            Expr fids = columns.computeIfAbsent(
                    key(node, secret.type()), key -> stage.readFids(secret, stage.sql.fids(node)));
            return Term.of(fids, Collating.of(secret));
        }
        if (planning.asText.mayTake(node)
                && !stage.placement.needsEnclave(node)
                && planning.asText.take(node, typeOid(node))) {
            return Term.of(cast(node, Type.TEXT));
        }
        return isPlain(node) ? plain(node) : null;
    }

    /** See {@link Nesting#outerColumn}. */
    @Nullable
    Term outerColumn(Node node) {
        return nesting == null ? null : nesting.outerColumn(node);
    }

    /** Whether PostgreSQL is the one to evaluate the expression. */
    boolean isPlain(Node node) {
        return !stage.placement.needsEnclave(node) && !Placement.isConstant(node);
    }

    /** Has PostgreSQL evaluate an expression, and cast it where the enclave cannot. */
    Term plain(Node node) {
        Type type = Type.ofOid(typeOid(node));
        if (type == null) {
            throw new Unsupported("a plain value of the type with OID " + Integer.toUnsignedString(typeOid(node)));
        }
        return new Term(type, type.isText() ? collating(node) : Collating.DEFAULT, target -> cast(node, target));
    }

    /** Has PostgreSQL evaluate an expression as a value of the type. */
    Expr.Column cast(Node node, Type type) {
        return columns.computeIfAbsent(
                key(node, type),
                key -> stage.readPlain(
                        type, SqlText.of("CAST(").add(stage.sql.write(node)).add("AS " + Casts.sql(type, -1) + ")")));
    }

    /**
     * A plain expression that becomes a result column unexamined. Null if that needs a format that an array lacks, or
     * would have PostgreSQL send a key twice.
     */
    @Nullable
    Expr passOn(Node node, int output) {
        if (stage.placement.needsEnclave(node)) {
            return joins == null ? null : joins.passOn(node, output);
        }
        if ((nesting != null && !nesting.shared) || isReadInteger(node)) {
            return null;
        }
        Expr.Column column = stage.passOn(output, stage.sql.write(node));
        selected.put(node, column);
        return column;
    }

    /**
     * A plain value of a type that the enclave lacks, as a record of its binary and its text format, between which the
     * driver chooses. Null for any other expression.
     */
    @Nullable
    Expr packed(Node node) {
        if (!isPlain(node)
                || planning.asText.mayTake(node)
                || Type.ofOid(typeOid(node)) != null
                || node.any(part -> planning.routines.isVolatile(part) || planning.routines.returnsSet(part))) {
            return null;
        }
        return pack(node);
    }

    /** Has PostgreSQL evaluate an outer block's expression, whose type only that block can find. */
    Term ofType(Node node, int typeOid) {
        types.put(node, typeOid);
        return Type.ofOid(typeOid) == null ? Term.of(pack(node)) : plain(node);
    }

    private Expr pack(Node node) {
        return columns.computeIfAbsent(key(node, Type.OPAQUE), key -> {
            SqlText value = stage.sql.write(node).parenthesised();
            return stage.readOpaque(
                    RECORD_OID,
                    SqlText.of("CASE WHEN pg_catalog.num_nonnulls")
                            .add(value)
                            .add("= 1 THEN ROW(")
                            .add(value)
                            .add(", pg_catalog.concat")
                            .add(value)
                            .add(") END"));
        });
    }

    /** The value of an expression that may only be moved, and so may be plain and of any type. */
    Term output(Node node) {
        Expr packed = packed(node);
        return packed == null ? compiler.term(node) : Term.of(packed);
    }

    /** The position in the select list of a plain expression, for PostgreSQL to sort or group by. */
    SqlText position(Node node) {
        Expr.Column column =
                selected.computeIfAbsent(node, key -> stage.readOpaque(typeOid(node), stage.sql.write(node)));
        return SqlText.of(Integer.toString(stage.position(column)));
    }

    /** Whether an expression that PostgreSQL can evaluate is not NULL, whatever its type. */
    Expr isPresent(Node node) {
        SqlText value = bindings.carried(node) == null
                ? stage.sql.write(node)
                : bindings.isOptional(node) ? stage.sql.optional(node).fid() : stage.sql.fids(node);
        return stage.readPlain(
                Type.BOOLEAN, SqlText.of("pg_catalog.num_nonnulls(").add(value).add(") = 1"));
    }

    /** Whether the enclave can tell a plain expression's values apart, and also order them if that is asked. */
    boolean canCompare(Node node, boolean ordered) {
        Type type = Type.ofOid(typeOid(node));
        return type != null
                && (!ordered || planning.collations.canOrder(type, plain(node).collating()));
    }

    /** A window cannot be ordered by a window function. */
    static boolean canRank(Node node) {
        return !node.anyInBlock(part -> part.has(Form.OVER));
    }

    /** A number that orders the rows as PostgreSQL orders a plain expression, in the direction given. */
    Expr rank(Node node, String direction) {
        if (!canRank(node) || node.anyInBlock(planning.routines::returnsSet)) {
            throw new Unsupported("sorting a window or set-returning function's values of this type or collation");
        }
        return stage.readPlain(
                Type.BIGINT,
                SqlText.of("pg_catalog.dense_rank() OVER (ORDER BY (")
                        .add(stage.sql.write(node))
                        .add(") " + direction + ")"));
    }

    private boolean isReadInteger(Node node) {
        Attribute attribute = bindings.attribute(node);
        Attribute.Origin origin = attribute == null ? null : attribute.origin();
        Type type = origin == null ? null : Type.ofOid(origin.column().typeOid());
        return type != null && Casts.isInteger(type) && columns.containsKey(key(node, type));
    }

    private Key key(Node node, Type type) {
        Attribute attribute = bindings.attribute(node);
        return new Key(attribute == null ? node : attribute, type);
    }

    int typeOid(Node node) {
        Attribute attribute = bindings.attribute(node);
        Attribute.Origin origin = attribute == null ? null : attribute.origin();
        if (origin != null && Type.ofOid(origin.column().typeOid()) != null) {
            return origin.column().typeOid();
        }
        return node.isPredicate()
                ? Type.BOOLEAN.oid()
                : types.computeIfAbsent(node, key -> planning.lastType(shadowQuery.apply(planning.shadow.write(node))));
    }

    /** Joins the collations of all that the expression is made from. */
    private Collating collating(Node expression) {
        CollationRules rules = planning.collations;
        Collating collating = Collating.DEFAULT;
        Set<Attribute> seen = new HashSet<>();
        Deque<Node> pending = new ArrayDeque<>(List.of(expression));
        for (Node node = pending.poll(); node != null; node = pending.poll()) {
            Attribute attribute = bindings.attribute(node);
            Attribute.Origin origin = attribute == null ? null : attribute.origin();
            if (node.is(Form.COLLATE)) {
                collating = rules.combine(collating, rules.named(node.name()));
            } else if (origin != null) {
                collating = rules.combine(collating, rules.ofOid(origin.column().collationOid()));
            } else if (attribute != null) {
                pending.addAll(seen.add(attribute) ? attribute.definitions() : List.of());
            } else if (!node.isPredicate()) {
                pending.addAll(node.children());
            }
        }
        return collating;
    }
}
