package io.fedb.sql.plan;

import io.fedb.protocol.Type;
import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Op;
import io.fedb.sql.bind.Attribute;
import io.fedb.sql.bind.Bindings;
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
    private final Map<Node, Boolean> inEnclave = new HashMap<>();
    private final Map<Node, Optional<TagTest>> tagTests = new HashMap<>();

    Placement(Planning planning) {
        this.planning = planning;
        this.bindings = planning.bindings;
    }

    /** Whether the enclave could evaluate the expression with no row at all. */
    static boolean isConstant(Node node) {
        return !node.any(part -> !hasEnclaveForm(part));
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

    /** Whether an expression or a clause needs a confidential value or a secret. Subqueries must answer for themselves. */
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
                columns.add(part.is(Form.COLUMN) && bindings.carried(part) != null ? bindings.attribute(part) : null);
            }
        });
        return columns.size() == 1 ? columns.iterator().next() : null;
    }

    /** Compiles a condition on its {@link #soleColumn}, as column 0. */
    Expr onSoleColumn(Node condition) {
        Compiler.Row row = node -> {
            Catalog.Column column = bindings.carried(node);
            return column == null ? null : Term.of(new Expr.Column(0, column.type()), Collating.of(column));
        };
        return new Compiler(planning, row).condition(condition);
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
        if (bindings.carried(node) != null || planning.secrecy.isSecret(node)) {
            return true;
        } else if (node.is(Form.SUBQUERY) || nullTested(node) != null || tagTest(node) != null) {
            return false;
        }
        for (int i = bindings.testsPresence(node) ? 1 : 0; i < node.children().size(); i++) {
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
        Attribute attribute = bindings.reachesTable(node) ? bindings.attribute(node) : null;
        Attribute.Origin origin = attribute == null || attribute.secret() == null ? null : attribute.origin();
        return origin == null
                ? null
                : origin.relation().keys().stream()
                        .filter(key ->
                                key.columns().equals(List.of(origin.column().name())))
                        .findFirst()
                        .orElse(null);
    }

    private static boolean hasEnclaveForm(Node node) {
        return switch (node.form()) {
            case COLUMN, DOUBTFUL_COLUMN, STAR, SUBQUERY, OTHER, DEFAULT -> false;
            case CALL -> Functions.isKnown(node);
            default -> node.form().isExpression();
        };
    }
}
