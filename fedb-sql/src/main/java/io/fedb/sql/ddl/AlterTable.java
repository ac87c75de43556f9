package io.fedb.sql.ddl;

import static io.fedb.sql.Sql.quoteIdentifier;

import io.fedb.protocol.FedbException;
import io.fedb.sql.Statement;
import io.fedb.sql.catalog.Catalog.Table;
import io.fedb.sql.ddl.AlterAction.Add;
import io.fedb.sql.ddl.AlterAction.AlterColumn;
import io.fedb.sql.ddl.AlterAction.Change;
import io.fedb.sql.ddl.AlterAction.Other;
import io.fedb.sql.ddl.AlterAction.RenameColumn;
import io.fedb.sql.ddl.AlterAction.RenameTable;
import io.fedb.sql.ddl.AlterAction.Retype;
import io.fedb.sql.ddl.AlterAction.SetDefault;
import io.fedb.sql.syntax.Cursor;
import io.fedb.sql.syntax.Name;
import io.fedb.sql.syntax.Token;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** ALTER TABLE on a table that may be confidential, or is to become so. It finds the table and checks every action. */
record AlterTable(Statement statement, boolean ifExists, Name name, List<AlterAction> actions, Mentions mentions)
        implements Command.Run {
    private static final String TAG = "ALTER TABLE";
    private static final Set<String> BEFORE_EXPRESSION = Commands.words("default check using as where");

    /** Reads from after the word TABLE. */
    static Command read(Cursor in, Mentions mentions) {
        if (in.at("all", "in", "tablespace")) {
            return Commands.RELAY;
        }
        boolean ifExists = in.accept("if", "exists");
        boolean parenthesised = in.accept("only") && in.accept("(");
        Name name = in.qualifiedName();
        in.accept(parenthesised ? ")" : "*");
        List<AlterAction> actions = in.list(() -> AlterAction.read(in));
        in.expectEnd();

        mentions.refuseDependent(TAG, name);
        mentions.refuseKey(TAG, name);
        mentions.refuseCalls(TAG);
        mentions.refuseTagColumns();
        AlterTable command = new AlterTable(in.statement(), ifExists, name, actions, mentions);
        // Checks that do not depend on which table the name means need not wait for PostgreSQL.
        Set<String> added = command.addedConfidential();
        List<Table> candidates = mentions.candidates(name);
        boolean certain = candidates.isEmpty() || name.qualifier() != null;
        Set<String> known = new LinkedHashSet<>(added);
        known.addAll(Tables.confidentialColumns(certain ? candidates : List.of()));
        command.check(new Rules(name, known, mentions), column -> true, certain);
        return added.isEmpty() && candidates.isEmpty() ? Commands.RELAY : command;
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
        Set<String> existing = new HashSet<>(tables.strings("""
                SELECT attname FROM pg_catalog.pg_attribute
                WHERE attrelid = pg_catalog.to_regclass($1) AND attnum > 0 AND NOT attisdropped""", edit.sql()));
        Rules rules = new Rules(name, confidential, mentions);
        Set<String> added = addedColumns().map(ColumnDefinition::name).collect(Collectors.toSet());
        check(rules, column -> existing.contains(column) || added.contains(column), true);
        if (confidential.isEmpty()) {
            session.query(statement.text());
        } else {
            if (edit.table().columns().isEmpty()) {
                requireOrdinary(edit, confidential);
            }
            new Alterations(edit, mentions, existing).apply(actions);
        }
        return TAG;
    }

    @Override
    public String toString() {
        return TAG + " " + name;
    }

    private boolean renames() {
        Change first = actions.get(0).change();
        return first instanceof RenameTable || first instanceof RenameColumn;
    }

    private Stream<ColumnDefinition> addedColumns() {
        return actions.stream()
                .flatMap(
                        action -> action.change() instanceof Add add && add.element() instanceof ColumnDefinition column
                                ? Stream.of(column)
                                : Stream.empty());
    }

    private Set<String> addedConfidential() {
        return addedColumns()
                .filter(ColumnDefinition::confidential)
                .map(ColumnDefinition::name)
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
                if (retype.using() != null) {
                    Refusals.ifAny("USING", List.of(retype.column()), confidential);
                    Refusals.ifAny("USING", retype.using(), confidential);
                    rules.refuseWholeRow(retype.using(), isColumn);
                }
                if (complete && retype.confidential() && !confidential.contains(retype.column())) {
                    throw FedbException.unsupported(
                            "making the existing column " + quoteIdentifier(retype.column())
                                    + " CONFIDENTIAL is not supported; add a new column and copy the values in the application");
                }
            } else if (change instanceof Other other && !other.harmless()) {
                Refusals.ifAny(other.construct(), confidential, confidential);
                if (other.relative() != null) {
                    mentions.refuse(other.construct(), other.relative());
                }
            }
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
        if (!(confidential.isEmpty() && actions.get(0).change() instanceof RenameTable)) {
            boolean expression =
                    tokens.stream().anyMatch(token -> BEFORE_EXPRESSION.stream().anyMatch(token::is));
            elsewhere.retainAll(tokens.stream()
                    .filter(token -> token.isIdentifier() && (expression || renames()))
                    .map(Token::value)
                    .collect(Collectors.toSet()));
        }
        if (!elsewhere.isEmpty()) {
            throw FedbException.unsupported(
                    "column " + quoteIdentifier(elsewhere.iterator().next())
                            + " is confidential in another table named " + quoteIdentifier(name.last())
                            + "; give this table's schema in ALTER TABLE");
        }
    }

    private static void requireOrdinary(TableEdit edit, Set<String> confidential) {
        boolean ordinary = edit.tables().string("""
                SELECT relkind = 'r' AND relpersistence <> 't'
                   AND NOT EXISTS (SELECT FROM pg_catalog.pg_inherits WHERE c.oid IN (inhrelid, inhparent))
                FROM pg_catalog.pg_class c WHERE oid = pg_catalog.to_regclass($1)""", edit.sql()).equals("t");
        if (!ordinary) {
            Refusals.ifAny("a temporary, foreign, partitioned or inherited table", confidential, confidential);
        }
    }
}
