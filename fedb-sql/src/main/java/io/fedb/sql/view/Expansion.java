package io.fedb.sql.view;

import static io.fedb.sql.Sql.quoteIdentifier;
import static io.fedb.sql.Sql.quoteLiteral;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.wire.Field;
import io.fedb.sql.Database;
import io.fedb.sql.Plan;
import io.fedb.sql.Statement;
import io.fedb.sql.bind.Attribute;
import io.fedb.sql.bind.Binder;
import io.fedb.sql.bind.Bindings;
import io.fedb.sql.bind.Relation;
import io.fedb.sql.bind.Relations;
import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.catalog.Catalog.View;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Name;
import io.fedb.sql.syntax.Node;
import io.fedb.sql.syntax.Parser;
import io.fedb.sql.syntax.Token;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A statement with its views expanded. It serves all statements that differ from it only in their literals. */
public final class Expansion {
    private static final String CHANGES_ROW_COUNT = """
            SELECT FROM pg_catalog.pg_proc
            WHERE proname = ANY ($1::pg_catalog.text::pg_catalog.name[]) AND (prokind <> 'f' OR proretset)""";

    /** Text and the numbers of literals, by turns. */
    private final String[] pieces;

    private final List<String> preconditions;

    /** The result columns that PostgreSQL would describe as a view's, by position. */
    private final Map<Integer, Attribute.Origin> origins;

    private Expansion(String text, List<String> preconditions, Map<Integer, Attribute.Origin> origins) {
        this.pieces = text.split(Expander.HOLE, -1);
        this.preconditions = preconditions;
        this.origins = origins;
    }

    /** Null if PostgreSQL can be left all the statement's views. The database gets nothing but names. */
    public static @Nullable Expansion of(
            Statement statement, Catalog catalog, Set<String> dependents, Database database) {
        Node root = Parser.parse(statement);
        Bindings bindings = Binder.bind(root, catalog, dependents, database);
        Map<Node, View> tables = new LinkedHashMap<>();
        Set<View> used = new LinkedHashSet<>();
        root.walk(table -> {
            Relation relation =
                    table.is(Form.TABLE) && bindings.commonTable(table) == null ? bindings.relation(table) : null;
            View view = relation == null ? null : catalog.view(relation.schema(), relation.name());
            if (relation != null && view != null) {
                requireColumns(view, relation);
                refuseDependents(view, catalog, dependents, used);
                if (!view.isPlain() || bindings.isWritten(table)) {
                    tables.put(table, view);
                }
            }
        });
        if (tables.isEmpty()) {
            return null;
        }
        Expander expander = new Expander(root, bindings, new Views(catalog), tables);
        List<Node> writes = new ArrayList<>();
        root.walk(node -> {
            if (node.form().isWrite() && tables.containsKey(node.get(Form.TABLE))) {
                writes.add(node);
            }
        });
        boolean plain = tables.values().stream().allMatch(View::isPlain);
        if (plain && writes.stream().noneMatch(write -> meetsRules(write, bindings, expander, catalog))) {
            return null;
        }
        bindings.refuseRivals(root, "beside a view");
        Map<Node, Set<String>> privileges = new HashMap<>();
        for (Node write : writes) {
            Node table = write.get(Form.TABLE);
            requireWritable(write, bindings.relation(table).name(), expander.merged(table), database);
            privileges.put(table, privileges(write, bindings));
        }
        List<String> preconditions = tables.keySet().stream()
                .flatMap(table -> privileges.getOrDefault(table, readPrivileges(root)).stream()
                        .map(privilege -> precondition(bindings.relation(table), privilege)))
                .distinct()
                .toList();
        Map<Integer, Attribute.Origin> origins = new HashMap<>();
        for (int i = 0; i < bindings.result().size(); i++) {
            Attribute.Origin origin = origin(bindings.result().get(i), bindings);
            if (origin != null
                    && catalog.view(
                                    origin.relation().schema(),
                                    origin.relation().name())
                            != null) {
                origins.put(i, origin);
            }
        }
        return new Expansion(expander.print(root), preconditions, origins);
    }

    /** The expanded statement, with the literals of one that has the same shape as the first. */
    public Statement applyTo(Statement statement) {
        StringBuilder text = new StringBuilder(pieces[0]);
        for (int i = 1; i < pieces.length; i += 2) {
            Token literal = statement.literals().get(Integer.parseInt(pieces[i]));
            text.append(literal.kind() == Token.Kind.STRING ? quoteLiteral(literal.value()) : literal.value())
                    .append(pieces[i + 1]);
        }
        return Statement.split(text.toString()).get(0);
    }

    /** SQL without secrets, to run before each execution. It fails unless the user may use the views. */
    public List<String> preconditions() {
        return preconditions;
    }

    /** The plan, with its result columns described as those of the views. */
    public Plan described(Plan plan) {
        List<Plan.Output> outputs = new ArrayList<>(plan.outputs());
        origins.forEach((position, origin) -> {
            Field field = outputs.get(position).field();
            Field own = new Field(
                    field.label(),
                    origin.relation().oid(),
                    origin.column().number(),
                    field.typeOid(),
                    field.typeSize(),
                    field.typeModifier());
            outputs.set(position, new Plan.Output(own, outputs.get(position).computed()));
        });
        return new Plan(
                plan.script(),
                plan.program(),
                plan.parameterTypes(),
                plan.publicValues(),
                plan.secretValues(),
                List.copyOf(outputs),
                plan.freeLiterals(),
                Stream.concat(preconditions.stream(), plan.preconditions().stream())
                        .toList(),
                plan.onlyFlagged());
    }

    public int length() {
        return String.join("", pieces).length();
    }

    /** PostgreSQL describes a column of USING as that of the side which always has it. */
    private static Attribute.@Nullable Origin origin(Attribute column, Bindings bindings) {
        Node home = column.home();
        boolean joined = home != null && home.is(Form.JOIN) && !home.word().endsWith("full");
        if (column.shown() != null || column.definitions().size() != (joined ? 2 : 1)) {
            return column.shown();
        }
        Node source =
                column.definitions().get(home != null && joined && home.word().endsWith("right") ? 1 : 0);
        Attribute inner = source.bare().is(Form.COLUMN) ? bindings.attribute(source) : null;
        return inner == null ? null : origin(inner, bindings);
    }

    private static void requireColumns(View view, Relation relation) {
        if (relation.ordinary()
                || !relation.columns().stream()
                        .map(Relation.Column::name)
                        .toList()
                        .equals(view.columns())) {
            throw FedbException.unsupported("view " + quoteIdentifier(view.name())
                    + " is not what FEDB's catalog says: it was changed without FEDB");
        }
    }

    private static void refuseDependents(View view, Catalog catalog, Set<String> dependents, Set<View> seen) {
        for (Name name : seen.add(view) ? Views.uses(view) : Set.<Name>of()) {
            View inner = Views.named(catalog, name);
            if (inner != null) {
                refuseDependents(inner, catalog, dependents, seen);
            } else if (dependents.contains(name.last())) {
                throw FedbException.unsupported("view " + quoteIdentifier(view.name()) + " cannot be used: \"" + name
                        + "\" would have PostgreSQL compute on confidential columns");
            }
        }
    }

    /** Whether a write through a view of plain columns concerns a key, CHECK or DEFAULT that only FEDB knows. */
    private static boolean meetsRules(Node write, Bindings bindings, Expander expander, Catalog catalog) {
        Merged rows = expander.merged(write.get(Form.TABLE));
        Name name = rows == null
                ? null
                : Views.parse("TABLE " + rows.table()).child(0).child(0).name();
        Catalog.Table table = name == null ? null : catalog.table(String.valueOf(name.qualifier()), name.last());
        if (rows == null || table == null || write.is(Form.DELETE)) {
            return false;
        }
        if (write.is(Form.UPDATE)) {
            return bindings.write(write).assignedColumns().stream()
                    .map(column -> rows.stored().getOrDefault(column, ""))
                    .anyMatch(column -> Views.sharesRule(column, table));
        }
        return !table.checks().isEmpty()
                || table.columns().stream().anyMatch(column -> column.defaultSql() != null)
                || table.keys().stream()
                        .anyMatch(key ->
                                !key.isSimple() || key.columns().stream().anyMatch(rows.stored()::containsValue));
    }

    private static void requireWritable(Node write, String view, @Nullable Merged rows, Database database) {
        if (rows == null
                || (!rows.functions().isEmpty()
                        && !database.query(CHANGES_ROW_COUNT, Relations.array(rows.functions()))
                                .isEmpty())) {
            throw new FedbException(
                    "55000",
                    "view " + quoteIdentifier(view) + " does not pick rows of one table, so it cannot be written");
        } else if (write.is(Form.MERGE) || (rows.checked() && !rows.conditions().isEmpty() && !write.is(Form.DELETE))) {
            throw FedbException.unsupported(write.form() + " is not supported on view " + quoteIdentifier(view)
                    + ", which reaches confidential columns" + (write.is(Form.MERGE) ? "" : " and has a CHECK OPTION"));
        }
    }

    private static Set<String> privileges(Node write, Bindings bindings) {
        Set<String> privileges = new LinkedHashSet<>(List.of(write.form().name()));
        if (write.any(part -> part.is(Form.ON_CONFLICT) && part.has(Form.SET))) {
            privileges.add("UPDATE");
        }
        if (bindings.reads(write, part -> false).stream()
                .anyMatch(column -> write.get(Form.TABLE).equals(column.table()))) {
            privileges.add("SELECT");
        }
        return privileges;
    }

    private static Set<String> readPrivileges(Node root) {
        return root.any(part -> part.is(Form.LOCKING)) ? Set.of("SELECT", "UPDATE") : Set.of("SELECT");
    }

    /** The subquery never runs. Reading it locks the view, as using it would. */
    private static String precondition(Relation view, String privilege) {
        String name = quoteIdentifier(view.schema(), view.name());
        return "SELECT fedb.use_view(" + quoteLiteral(name) + ", '" + privilege
                + "') WHERE true OR EXISTS (SELECT FROM " + name + ")";
    }
}
