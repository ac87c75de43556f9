package io.fedb.sql.bind;

import io.fedb.protocol.FedbException;
import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Name;
import io.fedb.sql.syntax.Node;
import io.fedb.sql.syntax.Parser;
import io.fedb.sql.syntax.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Binds INSERT, UPDATE, DELETE and MERGE. */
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
        Scope scope = new Scope(with, new Scope.Item(target));
        binder.from.bind(node, node.items(Form.FROM), scope);
        binder.expressions.bind(node.find(Form.WHERE), scope);

        if (node.is(Form.MERGE)) {
            Collections.reverse(scope.items);
            merge(node, target, scope);
        } else {
            single(node, target, scope, with);
        }
        Node returning = node.find(Form.RETURNING);
        return returning == null ? Range.of(List.of(), List.of()) : binder.queries.outputs(returning, scope);
    }

    /** The scope has the source, then the target. */
    private void merge(Node node, Range target, Scope scope) {
        Node table = node.get(Form.TABLE);
        List<Write> actions = new ArrayList<>();
        List<Write.Target> inserted = new ArrayList<>();
        List<Write.Assignment> assignments = new ArrayList<>();
        for (Node clause : node.children()) {
            if (clause.is(Form.MERGE_ACTION)) {
                Write action = mergeAction(clause, table, target, scope);
                actions.add(action);
                inserted.addAll(action.inserted());
                assignments.addAll(action.assignments());
            }
        }
        define(node, table, target, inserted, assignments, actions);
    }

    private Write mergeAction(Node clause, Node table, Range target, Scope both) {
        boolean matched = clause.word().equals(Words.MATCHED);
        Scope scope = matched
                ? both
                : new Scope(both.parent, both.items.get(clause.word().equals(Words.NOT_MATCHED) ? 0 : 1));
        binder.expressions.bind(clause.find(Form.WHERE), scope);
        List<Write.Target> inserted = clause.has(Form.VALUES)
                ? insertedColumns(clause, listed(clause.get(Form.VALUES), scope), target, scope)
                : List.of();
        if (!matched) {
            clause.anyInBlock(part -> {
                if (part.is(Form.COLUMN) && part.name().qualifier() == null && isColumn(part, scope)) {
                    binder.bindings.qualifiedColumns.add(part);
                }
                return false;
            });
        }
        return define(clause, table, target, inserted, assignments(clause.items(Form.SET), target, scope), List.of());
    }

    private Range listed(Node values, Scope scope) {
        binder.expressions.bind(values, scope);
        List<Node> row = values.child(0).children();
        return Range.of(
                row.stream()
                        .map(value -> Attribute.computed("", null, List.of(value)))
                        .toList(),
                row.stream()
                        .filter(value -> value.is(Form.STAR) || value.isOther(Words.ALL_FIELDS))
                        .toList());
    }

    private static boolean isColumn(Node name, Scope scope) {
        return !scope.local(name.name().last()).isEmpty();
    }

    private void single(Node node, Range target, Scope scope, Scope with) {
        List<Write.Target> inserted = node.has(Form.QUERY)
                ? insertedColumns(node, binder.queries.bind(node.get(Form.QUERY), with), target, with)
                : List.of();
        Node conflict = node.find(Form.ON_CONFLICT);
        List<Write.Assignment> assignments = conflict == null
                ? assignments(node.items(Form.SET), target, scope)
                : onConflict(conflict, target, with);
        define(node, node.get(Form.TABLE), target, inserted, assignments, List.of());
    }

    private Write define(
            Node node,
            Node table,
            Range target,
            List<Write.Target> inserted,
            List<Write.Assignment> assignments,
            List<Write> actions) {
        Relation relation = binder.bindings.relation(table);
        Map<String, Attribute> columns = new LinkedHashMap<>();
        Stream.concat(
                        target.columns.stream(),
                        Stream.of("ctid", "tableoid", "xmin").flatMap(name -> target.named(name).stream()))
                .forEach(column -> columns.put(column.name(), column));
        List<Write.Check> checks =
                relation.checks().stream().map(WriteBinder::check).toList();
        for (Write.Assignment assignment : assignments) {
            if (assignment.value() == null && isWatched(assignment.target().column(), relation, checks)) {
                throw Bindings.refusalFor(
                        "setting several columns from this value",
                        assignment.target().column().secret());
            }
        }
        boolean needsEnclave = (inserts(node) && insertNeedsEnclave(node, relation, inserted))
                || actions.stream().anyMatch(Write::needsEnclave)
                || assignments.stream().anyMatch(a -> isWatched(a.target().column(), relation, checks));
        // Refusals name the first column involved, so those that are written come before the table's others.
        Stream.concat(assignments.stream().map(Write.Assignment::target), inserted.stream())
                .forEach(written -> binder.bindings.involve(written.column().secret()));
        // A plan has a guard, without which a write that waited for DDL would miss the new keys, CHECKs and DEFAULTs.
        if (needsEnclave
                || (!node.is(Form.DELETE)
                        && !node.is(Form.MERGE_ACTION)
                        && !node.any(part -> part.word().equals(Words.CURRENT_OF)))) {
            relation.columns().forEach(column -> binder.bindings.involve(column.secret()));
        }
        Write write = new Write(
                node, table, relation, columns, inserted, rows(node), assignments, checks, actions, needsEnclave);
        binder.bindings.writes.put(node, write);
        return write;
    }

    private static boolean inserts(Node node) {
        return node.is(Form.INSERT) || node.has(Form.INTO);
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

    private static boolean watchesAny(List<Node> names, Range table) {
        return names.stream()
                .flatMap(name -> table.named(name.word()).stream())
                .map(column -> Objects.requireNonNull(column.origin()))
                .anyMatch(own -> isWatched(
                        own.column(),
                        own.relation(),
                        own.relation().checks().stream().map(WriteBinder::check).toList()));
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

    private List<Write.Target> insertedColumns(Node insert, Range source, Range table, Scope scope) {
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
        Relation relation = table.columns.stream()
                .map(column -> Objects.requireNonNull(column.origin()).relation())
                .filter(own -> own.confidential() != null || own.view() != null)
                .findFirst()
                .orElse(null);
        if (relation != null) {
            binder.bindings.hearsay.insertByPosition(source.columns, insert.has(Form.NAMES));
            if (!insert.has(Form.NAMES) && !source.columns.isEmpty()) {
                relation.requireOrder("an INSERT without a column list");
            }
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
        if (write.has(Form.VALUES)) {
            return List.of(write.items(Form.VALUES).get(0).children());
        } else if (query == null) {
            return inserts(write) ? List.of(List.of()) : List.of();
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
            boolean several = clause.child(0).is(Form.NAMES);
            List<Node> names = several ? clause.child(0).children() : List.of(clause.child(0));
            boolean parted = several
                    && value.bare().is(Form.SUBQUERY)
                    && value.bare().word().isEmpty()
                    && watchesAny(names, table);
            List<Node> values = several ? value.bare().children() : List.of(value);
            if (parted) {
                values = binder.expressions.fields(value.bare(), names.size(), scope);
            } else {
                binder.expressions.bind(value, scope);
            }
            boolean listed = (!several || parted || value.bare().is(Form.ROW)) && values.size() == names.size();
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
