package io.fedb.sql.plan;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.Type;
import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Op;
import io.fedb.protocol.program.Slot;
import io.fedb.sql.Sql;
import io.fedb.sql.bind.Attribute;
import io.fedb.sql.bind.Bindings;
import io.fedb.sql.bind.Output;
import io.fedb.sql.bind.Relation;
import io.fedb.sql.bind.Write;
import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import io.fedb.sql.syntax.Publication;
import io.fedb.sql.syntax.Words;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes the SQL that PostgreSQL runs. This is where the planner fails closed: it refuses every confidential column and
 * every secret, except where a rule here moves a FID, tests it for NULL, or puts tags in its place.
 */
final class StageSql extends Splicer {
    /** No unique key has this id. */
    private static final int NULLNESS_KEY = 0;

    /** Past this many tokens, plain literals stay in the text and leave the protocol's parameters to the secrets. */
    private static final int MAX_TOKENS_TO_LIFT = 60_000;

    private static final Set<Form> NESTING =
            Set.of(Form.SUBQUERY, Form.DERIVED_TABLE, Form.CTE, Form.SET_OPERATION, Form.NESTED_QUERY);

    private final Planning planning;
    private final Stage stage;
    private final Set<Node> carried = new HashSet<>();
    /** The OPTIONAL columns of which a test for NULL needs only the FID. */
    private final Set<Node> tested = new HashSet<>();

    private final Set<Node> lifted = new HashSet<>();
    private final Map<Node, SqlText> restrictions = new HashMap<>();
    private boolean inConjunct;
    private boolean readsTables;
    private boolean readsQueries;
    private boolean rereads;

    StageSql(Planning planning, Stage stage) {
        super(planning.bindings);
        this.planning = planning;
        this.stage = stage;
        if (planning.root.form().isWrite()) {
            liftValues(bindings.write(planning.root));
        }
    }

    /** Writes an expression that gives FIDs, or the records of an OPTIONAL column. */
    SqlText fids(Node node) {
        if (bindings.isOptional(node)) {
            return optional(node).record();
        }
        Attribute column = node.is(Form.COLUMN) && !stage.placement.isHidden(node) && !isReplaced(node)
                ? bindings.attribute(node)
                : null;
        carried.add(node);
        return column == null ? write(node) : SqlText.of(column.sql());
    }

    /** The parts of an OPTIONAL column. */
    OptionalCell optional(Node written) {
        Node node = written.bare();
        Attribute column = Objects.requireNonNull(bindings.attribute(node));
        if (isReplaced(node)) {
            return OptionalCell.ofRecord(Objects.requireNonNull(column.secret()), write(node));
        } else if (stage.placement.fids(node) == null) {
            throw refusal(node);
        } else if (column.table() != null && !bindings.reachesTable(node)) {
            throw bindings.refusal("an outer column whose table has the name of an inner one", node);
        }
        return OptionalCell.of(column);
    }

    /** Writes a value for a plain column. */
    SqlText plainValue(Node value) {
        refuseCopy(value);
        return write(value);
    }

    /** Writes the condition of a WHERE, in parentheses. */
    SqlText condition(Node where) {
        ancestors.push(where);
        SqlText sql = write(where.child(0));
        ancestors.pop();
        return sql.parenthesised();
    }

    /** Writes one conjunct of a WHERE or an ON by itself, in parentheses. */
    SqlText conjunct(Node test) {
        inConjunct = true;
        SqlText sql = write(test);
        inConjunct = false;
        return sql.parenthesised();
    }

    /** Writes a statement's WITH and the inner queries that tables need, without the queries that the enclave finishes: those are planned where they are used. */
    SqlText with(Node statement) {
        List<Node> copied = planning.innerQueries.copied();
        // They may lie within FROM items that are out of this SQL's reach.
        StageSql inner = stage.nested(planning.placement).sql;
        return plainQueries(
                Stream.concat(statement.items(Form.WITH).stream(), copied.stream())
                        .sorted(Comparator.comparingInt(Node::end))
                        .toList(),
                statement,
                cte -> copied.contains(cte) ? inner : this);
    }

    private SqlText plainQueries(List<Node> queries, Node parent, Function<Node, StageSql> writers) {
        boolean recursive = queries.stream().anyMatch(cte -> bindings.isRecursive(Bindings.body(cte)));
        List<SqlText> kept = queries.stream()
                .flatMap(cte -> Stream.ofNullable(writers.apply(cte).plainQuery(cte, parent)))
                .toList();
        return kept.isEmpty()
                ? new SqlText()
                : SqlText.of(recursive ? "WITH RECURSIVE" : "WITH").add(SqlText.join(",", kept));
    }

    private @Nullable SqlText plainQuery(Node cte, Node parent) {
        Node body = Bindings.body(cte);
        if (stage.placement.holds(body)
                || isReplaced(cte)
                || !(stage.isFirst() || readsQueries || body.form().isWrite())) {
            return null;
        }
        ancestors.push(parent);
        SqlText sql = write(cte);
        ancestors.pop();
        return sql;
    }

    /** Lets a later stage read stored tables from now on. If it does, the plan needs one snapshot for all stages. */
    void readTables() {
        readsTables = true;
    }

    /** Lets a later stage find the rows of the first again, in any snapshot, to lock them and test them anew. */
    void rereadTables() {
        readsTables = true;
        rereads = true;
    }

    /** Makes a later stage the one that reads the statement's tables and plain WITH queries. */
    void readAll() {
        readsTables = true;
        readsQueries = true;
    }

    boolean readsAll() {
        return readsQueries;
    }

    /** The same for a part of that stage's SQL. */
    void readTablesLike(StageSql outer) {
        readsTables = outer.readsTables;
        readsQueries = outer.readsQueries;
        rereads = outer.rereads;
    }

    /** Adds a conjunct to the WHERE of a block. */
    void restrict(Node block, SqlText condition) {
        restrictions
                .computeIfAbsent(block, key -> new SqlText())
                .add(condition.parenthesised())
                .add("AND");
    }

    /** The conjuncts that have been added to a block, each followed by AND. */
    SqlText restrictions(Node block) {
        return restrictions.getOrDefault(block, new SqlText());
    }

    /** The condition that makes a block fail if its plan is stale, then AND; or nothing. */
    String guards(Node block) {
        boolean star = block.is(Form.TABLE_QUERY)
                || Stream.of(Form.TARGETS, Form.RETURNING)
                        .flatMap(list -> block.items(list).stream())
                        .anyMatch(target -> target.is(Form.STAR));
        return bindings.tables(block).stream()
                .filter(table -> star || bindings.relation(table).confidential() != null)
                .map(table -> guard(table, star || planning.reliesOnShape(table)) + " AND ")
                .distinct()
                .collect(Collectors.joining());
    }

    /** A plain table may be a different one in each session, so only its shape is checked. */
    private String guard(Node table, boolean shape) {
        Relation relation = bindings.relation(table);
        Catalog.Table confidential = relation.confidential();
        String current = confidential == null
                ? ""
                : "fedb.is_current(" + confidential.columns().get(0).partition() + ", " + relation.catalogVersion()
                        + ") AND ";
        return current + "fedb.unchanged(" + Sql.quoteLiteral(table.name().sql()) + "::pg_catalog.regclass, '"
                + (confidential == null ? "0" : Integer.toUnsignedString(relation.oid())) + "', "
                + Sql.quoteLiteral(shape ? relation.shape() : "") + ")";
    }

    @Override
    boolean rewrite(Node node, SqlText out) {
        Placement.TagTest tagTest = stage.placement.tagTest(node);
        Node nullTested = stage.placement.nullTested(node);
        LockedRows locked = planning.locked;
        if (locked != null && node.equals(locked.query)) {
            out.add(locked.sql(stage));
        } else if (tagTest != null) {
            compareTags(tagTest, out);
        } else if (nullTested != null) {
            tellNullness(nullTested, out.add("("));
            out.add("IS " + node.word() + ")");
        } else if (bindings.testsPresence(node) && (Publication.isTest(node) || node.isOther(Words.PUBLIC_PART))) {
            OptionalCell cell = optional(node.child(0));
            out.add(Publication.isTest(node) ? cell.isPublic() : cell.clear());
        } else if (tested.contains(node)) {
            out.add(optional(node).fid());
        } else if (node.is(Form.TARGET) && bindings.isOptional(node.child(0))) {
            out.add(optional(node.child(0)).labelled(bindings.label(node)));
        } else if (node.is(Form.TARGET) && node.word().isEmpty() && node.any(Publication::isTest)) {
            // The call that gave the column its name is gone.
            splice(node, out);
            out.add("AS " + Sql.quoteIdentifier(bindings.label(node)));
        } else if (Publication.isCall(node) && node.children().size() == 1) {
            out.add(write(node.child(0)).parenthesised());
        } else if (isForbidden(node)) {
            throw refusal(node);
        } else if (node.is(Form.WITH)) {
            out.add(plainQueries(node.children(), node, cte -> this));
        } else if (node.is(Form.PARAMETER) || (node.is(Form.LITERAL) && mayLift(node))) {
            out.add("(").add(planning.values.publish(node)).add(")");
        } else if (node.is(Form.WHERE)
                && !ancestors.isEmpty()
                && extendsWhere(ancestors.element())
                && !ancestors.element().is(Form.INSERT)) {
            startWhere(ancestors.element(), out).add(condition(node));
        } else {
            prepare(node);
            return false;
        }
        return true;
    }

    @Override
    void expanded(Node column, SqlText out) {
        if (stage.placement.isHidden(column)) {
            throw refusal(column);
        } else if (bindings.isOptional(column)) {
            out.add(optional(column).labelled(column.name().last()));
        } else {
            splice(column, out);
        }
    }

    /** Gives a block without WHERE one for its guards. */
    @Override
    void after(Node block, Node child, SqlText out) {
        if (bindings.tables(block).isEmpty()) {
            return;
        }
        Form last = block.has(Form.FROM) ? Form.FROM : block.is(Form.UPDATE) ? Form.SET : Form.TABLE;
        boolean spelledOut = !block.is(Form.TABLE_QUERY) || bindings.mustExpand(block);
        if (child.is(last) && spelledOut && !block.has(Form.WHERE) && !block.is(Form.INSERT) && extendsWhere(block)) {
            startWhere(block, out).add("true");
        }
    }

    private boolean extendsWhere(Node block) {
        return restrictions.containsKey(block) || !guards(block).isEmpty();
    }

    private SqlText startWhere(Node block, SqlText out) {
        out.add((block.is(Form.MERGE) ? "ON " : "WHERE ") + guards(block));
        return out.add(restrictions(block));
    }

    private boolean isForbidden(Node node) {
        if (bindings.isReference(node)) {
            return stage.placement.needsEnclave(node);
        }
        return planning.secrecy.isSecret(node)
                || stage.placement.isHidden(node)
                || bindings.comparesValues(node)
                || (node.is(Form.SUBQUERY) && node.word().equals("array") && stage.placement.finishes(node))
                || (node.is(Form.TABLE) && stage.placement.holdsItem(node))
                || node.isField()
                || Publication.isCall(node)
                || node.isOther(Words.CURRENT_OF)
                || (!node.is(Form.PARENTHESES) && bindings.carried(node) != null && !carried.contains(node));
    }

    /** Checks a node that is about to be copied, and notes what its children may do. */
    private void prepare(Node node) {
        if (node.is(Form.TABLE)
                && !stage.isFirst()
                && !bindings.isWritten(node)
                && !WithPlanner.namesWrite(bindings, node)) {
            boolean stored = bindings.commonTable(node) == null;
            if (!(stored ? readsTables : readsQueries)) {
                // It would see a later snapshot than the one in which the rows to write were read.
                throw bindings.refusal("this subquery, in a write that must read first,", node);
            } else if (stored && !rereads) {
                planning.relyOnOneSnapshot(node);
            }
        }
        if (node.is(Form.LITERAL)) {
            planning.values.pin(node);
        } else if (bindings.testsPresence(node) && bindings.isOptional(node.child(0))) {
            tested.add(node.child(0).bare());
        } else if (node.is(Form.TARGET) || bindings.testsPresence(node)) {
            carried.add(node.child(0).bare());
        } else if (node.is(Form.SELECT)) {
            checkOutputs(node);
        } else if (node.form().isWrite()) {
            checkWrite(bindings.write(node));
        } else if ((node.isComparison() || node.is(Form.IN) || node.is(Form.BETWEEN))
                && node.child(0).is(Form.COLUMN)
                && isInCondition()) {
            lifted.addAll(node.children());
        }
    }

    private void checkOutputs(Node select) {
        Node distinct = select.find(Form.DISTINCT);
        boolean compared = distinct != null && distinct.children().isEmpty() && !isReplaced(distinct);
        for (Output output : bindings.outputs(select.get(Form.TARGETS))) {
            if (compared && bindings.carried(output.expression()) != null) {
                throw bindings.refusal("DISTINCT in a subquery", output.expression());
            } else if (select.has(Form.INTO) && planning.secrecy.touches(output.expression())) {
                throw bindings.refusal("SELECT INTO", output.expression());
            }
        }
    }

    private void checkWrite(Write write) {
        if (write.needsEnclave() && !ancestors.isEmpty()) {
            throw bindings.refusal(write.node().form() + " inside WITH", write.node());
        }
        write.forEachValue((value, column) -> {
            if (column.secret() == null) {
                refuseCopy(value);
            }
        });
        Node query = write.node().find(Form.QUERY);
        if (query != null && write.rows().isEmpty() && !isReplaced(query)) {
            bindings.columns(query).forEach(column -> column.definitions().forEach(this::refuseCopy));
        }
    }

    private void refuseCopy(Node value) {
        if (planning.secrecy.touches(value)) {
            throw bindings.refusal("copying a value into a plain column", value);
        }
    }

    /** Some types, such as interval, read a literal differently from a parameter. */
    private void liftValues(Write write) {
        write.forEachValue((value, column) -> {
            if (Type.ofOid(column.typeOid()) != null) {
                lifted.add(value);
            }
        });
    }

    /** Elsewhere PostgreSQL may match an expression with another by its literals, as it does group keys. */
    private boolean isInCondition() {
        List<Form> clauses = ancestors.stream()
                .map(Node::form)
                .filter(form -> !form.isExpression())
                .toList();
        return (clauses.isEmpty() ? inConjunct : clauses.get(0) == Form.WHERE)
                && !clauses.contains(Form.CONFLICT_TARGET);
    }

    private boolean mayLift(Node literal) {
        return lifted.contains(literal) && literal.statement().tokens().size() <= MAX_TOKENS_TO_LIFT;
    }

    private void compareTags(Placement.TagTest test, SqlText out) {
        String tag = test.key().tagColumn();
        Attribute other = test.other();
        List<SqlText> tags = other != null
                ? List.of(SqlText.of(other.siblingSql(tag)))
                : test.values().stream()
                        .map(value -> stage.value(new Slot.Tag(test.key().id(), List.of(value))))
                        .toList();
        out.add("(" + test.column().siblingSql(tag) + (test.negated() ? " NOT IN" : " IN"))
                .add(SqlText.join(",", tags).parenthesised())
                .add(")");
    }

    /** Writes a tag that is NULL if the parameter is, and otherwise always the same. */
    private void tellNullness(Node parameter, SqlText out) {
        Expr isNull =
                Predicates.call(Op.IS_NULL, planning.values.term(parameter).expr());
        out.add(stage.value(nullUnless(Predicates.not(isNull))));
    }

    /** A tag that tells the host whether a condition is true, and no more. */
    static Slot nullUnless(Expr condition) {
        Expr mark = Predicates.call(Op.CASE, condition, condition, new Expr.Null(Type.BOOLEAN));
        return new Slot.Tag(NULLNESS_KEY, List.of(mark));
    }

    private FedbException refusal(Node node) {
        Node parent = ancestors.stream()
                .filter(n -> !n.is(Form.PARENTHESES))
                .findFirst()
                .orElse(node);
        boolean nested = ancestors.stream().anyMatch(ancestor -> NESTING.contains(ancestor.form()));
        if (node.is(Form.JOIN)) {
            return bindings.refusal("this join by USING or NATURAL", node);
        }
        String construct = Unsupported.describe(node.isOther(Words.CURRENT_OF) ? node : parent);
        return bindings.refusal(construct + (nested ? " in a subquery" : " in this position"), parent);
    }
}
