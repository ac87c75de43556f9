package io.fedb.sql.bind;

import io.fedb.protocol.FedbException;
import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Name;
import io.fedb.sql.syntax.Node;
import io.fedb.sql.syntax.Parser;
import io.fedb.sql.syntax.Words;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds INSERT, UPDATE and DELETE. */
final class WriteBinder {
    private final Binder binder;

    WriteBinder(Binder binder) {
        this.binder = binder;
    }

    /** Gives the columns of RETURNING. */
    Range bind(Node node, Scope outer) {
        Scope with = binder.queries.with(node, outer);
        Node table = node.get(Form.TABLE);
        Range target = binder.from.table(table, node);
        Relation relation = binder.bindings.relation(table);
        Scope scope = new Scope(with, new Scope.Item(target));
        binder.from.bind(node, node.items(Form.FROM), scope);
        binder.expressions.bind(node.find(Form.WHERE), scope);

        List<Write.Target> inserted = node.is(Form.INSERT) ? insertedColumns(node, target, with) : List.of();
        Node conflict = node.find(Form.ON_CONFLICT);
        List<Write.Assignment> assignments = conflict == null
                ? assignments(node.items(Form.SET), target, scope)
                : onConflict(conflict, target, with);
        Map<String, Attribute> columns = new LinkedHashMap<>();
        Stream.concat(target.columns.stream(), target.named("ctid").stream())
                .forEach(column -> columns.put(column.name(), column));
        List<Write.Check> checks =
                relation.checks().stream().map(WriteBinder::check).toList();
        for (Write.Assignment assignment : assignments) {
            if (assignment.value() == null && isWatched(assignment.target().column(), relation, checks)) {
                throw Bindings.refusalFor(
                        "setting several columns from one subquery",
                        assignment.target().column().secret());
            }
        }
        boolean needsEnclave = (node.is(Form.INSERT) && insertNeedsEnclave(node, relation, inserted))
                || assignments.stream().anyMatch(a -> isWatched(a.target().column(), relation, checks));
        // A plan has a guard, without which a write that waited for DDL would miss the new keys, CHECKs and DEFAULTs.
        if (needsEnclave
                || (!node.is(Form.DELETE) && !node.any(part -> part.word().equals(Words.CURRENT_OF)))) {
            relation.columns().forEach(column -> binder.bindings.involve(column.secret()));
        }
        binder.bindings.writes.put(
                node,
                new Write(node, table, relation, columns, inserted, rows(node), assignments, checks, needsEnclave));
        Node returning = node.find(Form.RETURNING);
        return returning == null ? Range.of(List.of(), List.of()) : binder.queries.outputs(returning, scope);
    }

    private static Write.Check check(Catalog.Check check) {
        Node condition = Parser.parseExpression(check.sql());
        return new Write.Check(
                check.name(),
                condition,
                condition.columns().stream().map(Name::last).collect(Collectors.toSet()));
    }

    private static boolean isWatched(Relation.Column column, Relation relation, List<Write.Check> checks) {
        return column.secret() != null
                || relation.keys().stream().anyMatch(key -> key.columns().contains(column.name()))
                || checks.stream().anyMatch(check -> check.columns().contains(column.name()));
    }

    /** Otherwise every confidential column is NULL in the new rows, and so is every tag. */
    private static boolean insertNeedsEnclave(Node insert, Relation relation, List<Write.Target> inserted) {
        boolean positional = !insert.has(Form.NAMES) && !inserted.isEmpty();
        return (positional && relation.confidential() != null)
                || !relation.checks().isEmpty()
                || relation.keys().stream().anyMatch(key -> !key.isSimple())
                || inserted.stream().anyMatch(target -> target.column().secret() != null)
                || relation.columns().stream()
                        .anyMatch(column ->
                                column.secret() != null && column.secret().defaultSql() != null);
    }

    private List<Write.Target> insertedColumns(Node insert, Range table, Scope scope) {
        Node query = insert.find(Form.QUERY);
        if (query == null) {
            return List.of();
        }
        Range source = binder.queries.bind(query, scope);
        if (!source.open.isEmpty()) {
            Binder.refuseSecrets(source, "an INSERT of an unknown number of columns");
        }
        List<Write.Target> targets = new ArrayList<>();
        for (Node name : insert.items(Form.NAMES)) {
            targets.add(target(name, table, scope));
        }
        if (targets.stream().map(t -> t.column().name()).distinct().count() < targets.size()) {
            throw new FedbException("42701", "a column is specified more than once");
        }
        if (!source.open.isEmpty()
                && (targets.isEmpty()
                        || !rows(insert).isEmpty()
                        || targets.stream().anyMatch(target -> target.column().secret() != null))) {
            Binder.refuseSecrets(table, "an INSERT of an unknown number of columns");
        }
        if (!insert.has(Form.NAMES)) {
            table.columns.stream().limit(source.columns.size()).forEach(c -> targets.add(target(c, null)));
        }
        if (source.open.isEmpty() && source.columns.size() != targets.size()) {
            throw new FedbException(
                    "42601",
                    source.columns.size() > targets.size()
                            ? "INSERT has more expressions than target columns"
                            : "INSERT has more target columns than expressions");
        }
        return targets;
    }

    private static List<List<Node>> rows(Node write) {
        Node query = write.find(Form.QUERY);
        if (query == null) {
            return write.is(Form.INSERT) ? List.of(List.of()) : List.of();
        }
        return query.children().size() > 1
                ? List.of()
                : query.items(Form.VALUES).stream().map(Node::children).toList();
    }

    private List<Write.Assignment> onConflict(Node conflict, Range table, Scope outer) {
        Scope scope = new Scope(outer, new Scope.Item(table));
        binder.expressions.bind(conflict.find(Form.CONFLICT_TARGET), scope);
        scope.items.add(new Scope.Item(binder.from.rename(table, "excluded", List.of())));
        binder.expressions.bind(conflict.find(Form.WHERE), scope);
        return assignments(conflict.items(Form.SET), table, scope);
    }

    private List<Write.Assignment> assignments(List<Node> clauses, Range table, Scope scope) {
        List<Write.Assignment> assignments = new ArrayList<>();
        Set<String> whole = new HashSet<>();
        for (Node clause : clauses) {
            Node value = clause.child(1);
            binder.expressions.bind(value, scope);
            boolean several = clause.child(0).is(Form.NAMES);
            List<Node> names = several ? clause.child(0).children() : List.of(clause.child(0));
            List<Node> values = several ? value.bare().children() : List.of(value);
            boolean listed = (!several || value.bare().is(Form.ROW)) && values.size() == names.size();
            for (int i = 0; i < names.size(); i++) {
                Node name = names.get(i);
                if (name.children().isEmpty() && !whole.add(name.word())) {
                    throw new FedbException("42601", "multiple assignments to same column \"" + name.word() + "\"");
                }
                assignments.add(
                        new Write.Assignment(target(name, table, scope), listed ? values.get(i) : null, clause));
            }
        }
        return assignments;
    }

    private Write.Target target(Node name, Range table, Scope scope) {
        Attribute column = table.named(name.word()).stream()
                .filter(candidate -> !table.hidden.contains(candidate))
                .findFirst()
                .orElseThrow(() -> new FedbException(
                        "42703", "column \"" + name.word() + "\" of relation \"" + table.alias + "\" does not exist"));
        if (column.secret() != null && !name.children().isEmpty()) {
            throw Bindings.refusalFor(name.child(0).word(), column.secret());
        }
        binder.expressions.bind(name, scope);
        return target(column, name);
    }

    private static Write.Target target(Attribute column, @Nullable Node name) {
        return new Write.Target(Objects.requireNonNull(column.origin()).column(), name);
    }
}
