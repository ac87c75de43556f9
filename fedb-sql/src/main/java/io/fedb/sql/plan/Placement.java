package io.fedb.sql.plan;

import io.fedb.protocol.Type;
import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Op;
import io.fedb.sql.bind.Attribute;
import io.fedb.sql.bind.Bindings;
import io.fedb.sql.bind.Output;
import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Decides which expressions PostgreSQL can evaluate, by itself or on tags, and which need the enclave. */
final class Placement {
    /**
     * An equality or IN list on a unique confidential column, which PostgreSQL can decide on tags.
     *
     * @param other the same column of another FROM item, if it is compared with that and not with values
     */
    record TagTest(
            Attribute column,
            Catalog.Key key,
            List<Expr> values,
            @Nullable Attribute other,
            boolean negated) {}

    private final Planning planning;
    private final Bindings bindings;
    private final Predicate<Attribute> apart;
    private final Map<Node, Boolean> inEnclave = new HashMap<>();
    private final Map<Node, Optional<TagTest>> tagTests = new HashMap<>();

    private final Map<Node, Boolean> held = new HashMap<>();

    /** The predicate tells the columns of FROM items that are joined in the enclave, out of this SQL's reach. */
    Placement(Planning planning, Predicate<Attribute> apart) {
        this.apart = apart;
        this.planning = planning;
        this.bindings = planning.bindings;
    }

    /** Whether the enclave could evaluate the expression with no row at all. */
    static boolean isConstant(Node node) {
        return !node.any(part -> !hasEnclaveForm(part));
    }

    /** Whether it could, given the values of the columns. */
    static boolean needsOnlyColumns(Node node) {
        return !node.any(part -> !part.is(Form.COLUMN) && !hasEnclaveForm(part));
    }

    /** Whether it is a literal or a parameter, perhaps with a sign or a cast. */
    static boolean isValue(Node node) {
        return switch (node.form()) {
            case LITERAL, BOOLEAN, NULL, PARAMETER, TYPED_LITERAL -> true;
            case PARENTHESES, CAST -> isValue(node.child(0));
            default ->
                node.is(Form.OPERATOR)
                        && node.word().equals("-")
                        && node.children().size() == 1
                        && isValue(node.child(0));
        };
    }

    /** The view from SQL that cannot reach these columns either. */
    Placement without(Predicate<Attribute> more) {
        return new Placement(planning, apart.or(more));
    }

    /** The view from SQL that has these FROM items or queries itself. */
    Placement within(List<Node> own) {
        return new Placement(planning, column -> !column.isWithin(own) && apart.test(column));
    }

    /** Whether only the enclave has the column's values. */
    boolean isHidden(Attribute column) {
        Node home = column.home();
        return home != null && (apart.test(column) || (bindings.definition(home) != null && holdsItem(home)));
    }

    boolean isHidden(Node node) {
        Attribute column = bindings.attribute(node);
        return column != null && isHidden(column);
    }

    /** The confidential column whose FIDs PostgreSQL can give for the expression. */
    Catalog.@Nullable Column fids(Node node) {
        boolean reached = !isHidden(node)
                && !(node.bare().is(Form.SUBQUERY) && (holds(node.bare().child(0)) || bindings.isOptional(node)));
        return reached ? bindings.carried(node) : null;
    }

    /** Whether the node only asks if a value is NULL, and PostgreSQL has the FID that shows it. */
    boolean testsPresence(Node node) {
        return bindings.testsPresence(node) && fids(node.child(0)) != null;
    }

    /** Whether the enclave must finish a query or a query's body, so that only it holds the rows. */
    boolean holds(Node query) {
        if (planning.locked != null && planning.locked.query.equals(query)) {
            return false;
        }
        Boolean known = held.get(query);
        if (known == null) {
            known = planning.readFirst.contains(query)
                    || (bindings.isRecursive(query) ? supposingPlain(query) : this).decideQuery(query);
            held.put(query, known);
        }
        return known;
    }

    /** A recursive query meets itself before the answer is known. What is decided until then must not be remembered. */
    private Placement supposingPlain(Node query) {
        Placement view = new Placement(planning, apart);
        view.held.putAll(held);
        view.held.put(query, false);
        return view;
    }

    /** The same for a SUBQUERY. An array of FIDs would be of no use, and an OPTIONAL column's two parts would run it twice. */
    boolean finishes(Node subquery) {
        Node query = subquery.child(0);
        return holds(query)
                || subquery.isField()
                || bindings.isOptional(subquery)
                || (subquery.word().equals("array")
                        && bindings.columns(query).stream().anyMatch(column -> column.secret() != null));
    }

    /** The same for a FROM item. */
    boolean holdsItem(Node item) {
        return holdsItem(item, Set.of());
    }

    /** The same, were the exempt conjuncts of its ON clauses tested elsewhere. */
    boolean holdsItem(Node item, Set<Node> exempt) {
        Node definition = bindings.definition(item);
        return switch (item.form()) {
            case NESTED_JOIN -> holdsItem(item.child(0), exempt);
            case JOIN ->
                holdsItem(item.child(0), exempt)
                        || holdsItem(item.child(1), exempt)
                        || Filters.own(item).stream().anyMatch(test -> !exempt.contains(test) && needsEnclave(test));
            default -> definition != null && holds(definition);
        };
    }

    private boolean decideQuery(Node query) {
        return switch (query.form()) {
            case QUERY ->
                query.children().stream().anyMatch(part -> switch (part.form()) {
                    case ORDER_BY, LIMIT, OFFSET -> needsEnclave(part);
                    default -> holds(part);
                });
            case NESTED_QUERY, SET_OPERATION ->
                bindings.comparesValues(query) || query.children().stream().anyMatch(this::holds);
            case TABLE_QUERY -> holdsItem(query.child(0));
            case VALUES -> !bindings.areInserted(query) && needsEnclave(query);
            case SELECT ->
                query.children().stream().anyMatch(clause -> switch (clause.form()) {
                    case FROM -> clause.children().stream().anyMatch(this::holdsItem);
                    case TARGETS -> computes(query);
                    default -> needsEnclave(clause);
                });
            default -> false;
        };
    }

    private boolean computes(Node select) {
        boolean distinct =
                select.has(Form.DISTINCT) && select.items(Form.DISTINCT).isEmpty();
        return bindings.outputs(select.get(Form.TARGETS)).stream()
                .map(Output::expression)
                .anyMatch(value -> needsEnclave(value) && (distinct || fids(value) == null));
    }

    /** Whether an expression or a clause needs a confidential value or a secret.  */
    boolean needsEnclave(Node node) {
        Boolean known = inEnclave.get(node);
        if (known == null) {
            known = decide(bindings.resolve(node));
            inEnclave.put(node, known);
        }
        return known;
    }

    /** The parameter in {@code $1 IS NULL}, of which PostgreSQL is told no more than that. */
    @Nullable
    Node nullTested(Node node) {
        Node operand = node.isNullTest() ? node.child(0) : node;
        while (node.isNullTest() && (operand.is(Form.PARENTHESES) || operand.is(Form.CAST))) {
            operand = operand.child(0);
        }
        boolean tested = node.isNullTest() && operand.is(Form.PARAMETER);
        return tested && Type.ofOid(planning.values.typeOid(operand)) != null ? operand : null;
    }

    @Nullable
    TagTest tagTest(Node node) {
        boolean equality =
                node.isComparison() && (node.word().equals("=") || node.word().equals("<>"));
        if (!equality && !node.is(Form.IN)) {
            return null;
        }
        return tagTests.computeIfAbsent(node, key -> Optional.ofNullable(findTagTest(node)))
                .orElse(null);
    }

    /** The confidential column that a condition reads, if the enclave needs nothing else of a row to evaluate it. */
    @Nullable
    Attribute soleColumn(Node condition) {
        Set<@Nullable Attribute> columns = new HashSet<>();
        condition.walk(part -> {
            if (!hasEnclaveForm(part)) {
                columns.add(part.is(Form.COLUMN) && fids(part) != null ? bindings.attribute(part) : null);
            }
        });
        return columns.size() == 1 ? columns.iterator().next() : null;
    }

    /** Compiles a condition on its {@link #soleColumn}, as column 0. */
    Expr onSoleColumn(Node condition) {
        return soleColumnCompiler().condition(condition);
    }

    Compiler soleColumnCompiler() {
        Compiler.Row row = node -> {
            Catalog.Column column = bindings.carried(node);
            return column == null ? null : Term.of(new Expr.Column(0, column.type()), Collating.of(column));
        };
        return new Compiler(planning, row);
    }

    /** The columns that the conjuncts have PostgreSQL fix to one value each. */
    Set<Attribute> fixedColumns(List<Node> conjuncts) {
        Set<Attribute> fixed = new HashSet<>();
        for (Node conjunct : conjuncts) {
            boolean equality = conjunct.word().equals(conjunct.is(Form.IN) ? "" : "=")
                    && (conjunct.is(Form.IN) || conjunct.isComparison())
                    && conjunct.children().size() == 2;
            for (int side = 0; equality && !needsEnclave(conjunct) && side < 2; side++) {
                Attribute column = bindings.attribute(conjunct.child(side));
                if (column != null && column.table() != null && isConstant(conjunct.child(1 - side))) {
                    fixed.add(column);
                }
            }
        }
        return fixed;
    }

    private boolean decide(Node node) {
        Node window = bindings.namedWindow(node);
        if (window != null) {
            return needsEnclave(window);
        } else if (bindings.carried(node) != null || planning.secrecy.isSecret(node) || isHidden(node)) {
            return true;
        } else if (node.is(Form.SUBQUERY)) {
            return finishes(node);
        } else if (nullTested(node) != null || tagTest(node) != null) {
            return false;
        }
        for (int i = testsPresence(node) ? 1 : 0; i < node.children().size(); i++) {
            if (needsEnclave(node.child(i))) {
                return true;
            }
        }
        return false;
    }

    private @Nullable TagTest findTagTest(Node node) {
        int side = key(node.child(0)) != null || node.is(Form.IN) ? 0 : 1;
        Catalog.Key key = key(node.child(side));
        Attribute column = bindings.attribute(node.child(side));
        if (key == null || column == null) {
            return null;
        }
        boolean negated = node.word().equals("<>") || node.word().equals("not");
        if (node.isComparison() && key.equals(key(node.child(1 - side)))) {
            return new TagTest(column, key, List.of(), bindings.attribute(node.child(1 - side)), negated);
        } else if (node.children().stream().filter(Placement::isConstant).count()
                != node.children().size() - 1) {
            return null;
        }
        // Tags serve only if the comparison takes the column as it is, without a cast.
        Expr.Call test = (Expr.Call) onSoleColumn(node);
        List<Expr> operands = new ArrayList<>(
                (test.op() == Op.NOT ? (Expr.Call) test.operands().get(0) : test).operands());
        return operands.remove(side) instanceof Expr.Column ? new TagTest(column, key, operands, null, negated) : null;
    }

    private Catalog.@Nullable Key key(Node node) {
        Attribute attribute = bindings.reachesTable(node) && !isHidden(node) ? bindings.attribute(node) : null;
        Attribute.Origin origin = attribute == null || attribute.secret() == null ? null : attribute.origin();
        return origin == null
                ? null
                : origin.relation().keys().stream()
                        .filter(key -> key.isSimple()
                                && key.columns().equals(List.of(origin.column().name())))
                        .findFirst()
                        .orElse(null);
    }

    static boolean hasEnclaveForm(Node node) {
        return switch (node.form()) {
            case COLUMN, DOUBTFUL_COLUMN, STAR, SUBQUERY, OTHER, DEFAULT -> false;
            case CALL -> Functions.isKnown(node);
            default -> node.form().isExpression();
        };
    }
}
