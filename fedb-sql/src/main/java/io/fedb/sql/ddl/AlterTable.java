package io.fedb.sql.ddl;

import static io.fedb.sql.Sql.quoteIdentifier;

import io.fedb.protocol.FedbException;
import io.fedb.sql.Statement;
import io.fedb.sql.catalog.Catalog.Table;
import io.fedb.sql.ddl.AlterAction.Add;
import io.fedb.sql.ddl.AlterAction.AlterColumn;
import io.fedb.sql.ddl.AlterAction.Attach;
import io.fedb.sql.ddl.AlterAction.Change;
import io.fedb.sql.ddl.AlterAction.Convert;
import io.fedb.sql.ddl.AlterAction.Detach;
import io.fedb.sql.ddl.AlterAction.Other;
import io.fedb.sql.ddl.AlterAction.RenameColumn;
import io.fedb.sql.ddl.AlterAction.RenameTable;
import io.fedb.sql.ddl.AlterAction.Retype;
import io.fedb.sql.ddl.AlterAction.SetDefault;
import io.fedb.sql.ddl.AlterAction.SetSchema;
import io.fedb.sql.syntax.Cursor;
import io.fedb.sql.syntax.Name;
import io.fedb.sql.syntax.Token;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** ALTER TABLE on a table that may be confidential, or is to become so. It finds the table and checks every action. */
record AlterTable(
        Statement statement, boolean ifExists, boolean only, Name name, List<AlterAction> actions, Mentions mentions)
        implements Command.Run {
    private static final String TAG = "ALTER TABLE";
    private static final Set<String> BEFORE_EXPRESSION = Commands.words("default check using as where");

    /** Reads from after the word TABLE. */
    static Command read(Cursor in, Mentions mentions) {
        if (in.at("all", "in", "tablespace")) {
            return Commands.RELAY;
        }
        boolean ifExists = in.accept("if", "exists");
        boolean only = in.accept("only");
        boolean parenthesised = only && in.accept("(");
        Name name = in.qualifiedName();
        in.accept(parenthesised ? ")" : "*");
        List<AlterAction> actions = in.list(() -> AlterAction.read(in));
        in.expectEnd();

        mentions.refuseDependent(TAG, name);
        mentions.refuseKey(TAG, name);
        mentions.refuseCalls(TAG);
        mentions.refuseTagColumns();
        AlterTable command = new AlterTable(in.statement(), ifExists, only, name, actions, mentions);
        // Checks that do not depend on which table the name means need not wait for PostgreSQL.
        Set<String> added = command.addedConfidential();
        List<Table> candidates = mentions.candidates(name);
        boolean certain = candidates.isEmpty() || name.qualifier() != null;
        Set<String> known = new LinkedHashSet<>(added);
        known.addAll(Tables.confidentialColumns(certain ? candidates : List.of()));
        command.check(new Rules(name, known, mentions), column -> true, certain);
        boolean converts = actions.stream().anyMatch(action -> action.change() instanceof Convert);
        return added.isEmpty() && candidates.isEmpty() && !converts ? Commands.RELAY : command;
    }

    @Override
    public String run(DdlSession session) {
        Tables tables = new Tables(session);
        String schema = tables.schemaOf(name);
        if (schema == null) {
            // PostgreSQL gives its own notice or error, but is not trusted to.
            session.query(TAG + (ifExists ? " IF EXISTS " : " ") + name.sql() + " SET WITHOUT OIDS");
            if (!ifExists || !addedConfidential().isEmpty() || renames()) {
                throw new FedbException(
                        "42P01",
                        "relation " + name.sql()
                                + " does not exist, and a change to what is confidential is never skipped");
            }
            return TAG;
        }
        TableEdit edit = new TableEdit(tables, schema, name.last());
        Set<String> confidential = Tables.confidentialColumns(List.of(edit.table()));
        refuseIfMistaken(tables, confidential);
        confidential.addAll(addedConfidential());
        Set<String> existing = edit.columnNames();
        Rules rules = new Rules(name, confidential, mentions);
        Set<String> added = addedColumns().map(ColumnDefinition::name).collect(Collectors.toSet());
        check(rules, column -> existing.contains(column) || added.contains(column), true);
        if (confidential.isEmpty() && actions.stream().noneMatch(action -> action.change() instanceof Convert)) {
            session.query(statement.text());
        } else {
            refuseOnly(edit);
            boolean wasPlain = edit.table().columns().isEmpty();
            if (wasPlain) {
                requireOrdinary(edit, confidential);
            }
            if (edit.table().layout().isUnknown()) {
                edit.setLayout(Layouts.described(edit.sql(), tables));
            }
            new Alterations(edit, mentions, existing).apply(actions);
            if (wasPlain) {
                PlainViews.adopt(edit, mentions.dependents());
            }
        }
        return TAG;
    }

    @Override
    public String toString() {
        return TAG + " " + name;
    }

    private boolean renames() {
        Change first = actions.get(0).change();
        return first instanceof RenameTable || first instanceof RenameColumn || first instanceof SetSchema;
    }

    private Stream<ColumnDefinition> addedColumns() {
        return actions.stream()
                .flatMap(
                        action -> action.change() instanceof Add add && add.element() instanceof ColumnDefinition column
                                ? Stream.of(column)
                                : Stream.empty());
    }

    private Set<String> addedConfidential() {
        return actions.stream()
                .flatMap(action -> Stream.ofNullable(action.protects()))
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /** Refuses the statement before any of it is sent. Unless complete, the rules may lack some confidential columns. */
    private void check(Rules rules, Predicate<String> isColumn, boolean complete) {
        Set<String> confidential = rules.confidential();
        for (AlterAction action : actions) {
            Change change = action.change();
            if (change instanceof Add add) {
                rules.check(add.element(), isColumn);
            } else if (change instanceof AlterColumn alter && !alter.harmless()) {
                Refusals.ifAny(alter.construct(), alter.columns(), confidential);
            } else if (change instanceof SetDefault set) {
                rules.requireColumn(set.column(), isColumn);
            } else if (change instanceof Retype retype) {
                mentions.refuseRowType(retype.type().name());
                rules.requireColumn(retype.column(), isColumn);
                if (retype.using() != null) {
                    rules.requireColumns(retype.value(), isColumn);
                    checkUsing(retype.column(), retype.using(), rules, isColumn, complete);
                }
            } else if (change instanceof Attach attach && complete && confidential.isEmpty()) {
                mentions.refuse("ATTACH PARTITION to a plain table", attach.partition());
            } else if (change instanceof Detach detach && detach.concurrently()) {
                Refusals.ifAny("DETACH PARTITION CONCURRENTLY", confidential, confidential);
            } else if (change instanceof Other other && !other.harmless()) {
                Refusals.ifAny(other.construct(), confidential, confidential);
                if (other.relative() != null) {
                    mentions.refuse(other.construct(), other.relative());
                }
            }
        }
    }

    private void checkUsing(
            String column, List<String> read, Rules rules, Predicate<String> isColumn, boolean complete) {
        if (complete && !rules.confidential().contains(column)) {
            Refusals.ifAny("USING for a plain column", read, rules.confidential());
        }
        rules.refuseWholeRow(read, isColumn);
        // The actions run one at a time, while in PostgreSQL each USING reads the old row.
        if (actions.stream()
                .map(AlterAction::rewrites)
                .anyMatch(other -> other != null && !other.equals(column) && read.contains(other))) {
            Refusals.ifAny(
                    "USING a column that the same statement retypes or drops",
                    rules.confidential(),
                    rules.confidential());
        }
    }

    /**
     * Only PostgreSQL knows which table an unqualified name means. A false answer must not get it an expression that
     * was meant for a confidential column of another table of that name, nor leave such a column under its old name.
     */
    private void refuseIfMistaken(Tables tables, Set<String> confidential) {
        Set<String> elsewhere =
                Tables.confidentialColumns(Tables.candidates(tables.catalog().tables(), name));
        elsewhere.removeAll(confidential);
        elsewhere.removeAll(addedConfidential());
        List<Token> tokens = statement.tokens();
        Change first = actions.get(0).change();
        if (!(confidential.isEmpty()
                && (first instanceof RenameTable || first instanceof SetSchema || first instanceof Attach))) {
            boolean expression =
                    tokens.stream().anyMatch(token -> BEFORE_EXPRESSION.stream().anyMatch(token::is));
            elsewhere.retainAll(tokens.stream()
                    .filter(token -> token.isIdentifier() && (expression || renames()))
                    .map(Token::value)
                    .collect(Collectors.toSet()));
        }
        for (AlterAction action : actions) {
            if (action.change() instanceof Convert convert
                    && !convert.confidential()
                    && Tables.candidates(tables.catalog().tables(), name).stream()
                                    .filter(table -> table.column(convert.column()) != null)
                                    .count()
                            > 1) {
                elsewhere.add(convert.column());
            }
        }
        if (!elsewhere.isEmpty()) {
            throw FedbException.unsupported(
                    "column " + quoteIdentifier(elsewhere.iterator().next())
                            + " is confidential in another table named " + quoteIdentifier(name.last())
                            + "; give this table's schema in ALTER TABLE");
        }
    }

    private void refuseOnly(TableEdit edit) {
        if (only
                && actions.stream()
                        .map(AlterAction::change)
                        .anyMatch(change ->
                                !(change instanceof Attach || change instanceof Detach || change instanceof Other))) {
            edit.partitions().refuseOnly();
        }
    }

    private static void requireOrdinary(TableEdit edit, Set<String> confidential) {
        boolean ordinary = edit.tables().string("""
                SELECT relpersistence <> 't' AND (relkind = 'p' OR relkind = 'r'
                   AND (relispartition OR NOT EXISTS (SELECT FROM pg_catalog.pg_inherits WHERE c.oid IN (inhrelid, inhparent))))
                FROM pg_catalog.pg_class c WHERE oid = pg_catalog.to_regclass($1)""", edit.sql()).equals("t");
        if (!ordinary) {
            Refusals.ifAny("a temporary, foreign or inherited table", confidential, confidential);
        }
    }
}
