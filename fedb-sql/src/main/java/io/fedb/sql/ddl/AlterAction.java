package io.fedb.sql.ddl;

import static io.fedb.sql.Sql.quoteIdentifier;

import io.fedb.sql.syntax.Cursor;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Name;
import io.fedb.sql.syntax.Node;
import io.fedb.sql.syntax.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One action of ALTER TABLE. Its text, which may be secret, is what PostgreSQL gets if the action is plain. */
record AlterAction(Change change, String sql) {
    static final int LAST_PASS = 3;

    /** Table-level actions that do not depend on what the cells mean. */
    private static final List<String[]> HARMLESS = Stream.of(
                    "owner to",
                    "set (",
                    "reset (",
                    "set tablespace",
                    "set without",
                    "set logged",
                    "set unlogged",
                    "set access method",
                    "cluster on",
                    "replica identity",
                    "alter constraint",
                    "enable row",
                    "force row",
                    "enable trigger",
                    "enable always trigger",
                    "enable replica trigger",
                    "disable",
                    "enable row level security",
                    "force row level security",
                    "no force")
            .map(words -> words.split(" "))
            .toList();

    private static final Set<String> PARENT_ACTIONS = Commands.words("inherit of");

    sealed interface Change {}

    record Add(Element element, boolean ifNotExists) implements Change {}

    record DropColumn(String column) implements Change {}

    record DropConstraint(String name) implements Change {}

    record ValidateConstraint(String name) implements Change {}

    /** The expression is null for DROP DEFAULT. */
    record SetDefault(String column, @Nullable String expression) implements Change {
        @Override
        public String toString() {
            return "DEFAULT of " + column;
        }
    }

    /**
     * SET DATA TYPE.
     *
     * @param value the expression of USING, or else the column
     * @param using the columns that USING reads, or null if it is at most a cast to the type
     */
    record Retype(
            String column,
            DeclaredType type,
            boolean confidential,
            boolean optional,
            @Nullable Name collation,
            String value,
            @Nullable List<String> using)
            implements Change {
        @Override
        public String toString() {
            return "TYPE of " + column;
        }
    }

    /** SET CONFIDENTIAL [OPTIONAL] or DROP CONFIDENTIAL. */
    record Convert(String column, boolean confidential, boolean optional) implements Change {}

    record Attach(Name partition, String bounds) implements Change {}

    record Detach(Name partition, boolean concurrently) implements Change {}

    record SetSchema(String to) implements Change {}

    /** Any other ALTER COLUMN. The columns are that one, and those that a new generation expression reads. */
    record AlterColumn(String construct, List<String> columns, boolean harmless) implements Change {}

    record RenameTable(String to) implements Change {}

    record RenameColumn(String from, String to) implements Change {}

    record RenameConstraint(String from, String to) implements Change {}

    /** Any other action on the whole table, and the other table that it names, if any. */
    record Other(
            String construct, boolean harmless, @Nullable Name relative) implements Change {}

    static AlterAction read(Cursor in) {
        int start = in.position();
        Change change = change(in);
        return new AlterAction(change, in.textFrom(start));
    }

    /** PostgreSQL drops first and adds constraints last, whatever the order that is written. */
    int pass() {
        if (change instanceof DropColumn
                || change instanceof DropConstraint
                || (change instanceof SetDefault set && set.expression() == null)
                || (change instanceof AlterColumn alter && alter.construct().startsWith("DROP "))) {
            return 0;
        }
        return change instanceof Retype || change instanceof Convert
                ? 1
                : change instanceof Add add && add.element() instanceof ColumnDefinition ? 2 : LAST_PASS;
    }

    @Override
    public String toString() {
        return change.toString();
    }

    /** The column that it gives new cells or drops, if any. */
    @Nullable
    String rewrites() {
        return change instanceof Retype retype
                ? retype.column()
                : change instanceof DropColumn drop ? drop.column() : null;
    }

    /** The column that it declares confidential, if any. */
    @Nullable
    String protects() {
        if (change instanceof Add add && add.element() instanceof ColumnDefinition column) {
            return column.confidential() ? column.name() : null;
        } else if (change instanceof Retype retype) {
            return retype.confidential() ? retype.column() : null;
        }
        return change instanceof Convert convert && convert.confidential() ? convert.column() : null;
    }

    private static Change change(Cursor in) {
        if (HARMLESS.stream().anyMatch(in::at)) {
            return other(in, true);
        } else if (in.accept("add")) {
            boolean column = in.accept("column");
            boolean ifNotExists = in.accept("if", "not", "exists");
            return new Add(column || ifNotExists ? ColumnDefinition.read(in) : Element.read(in), ifNotExists);
        } else if (in.accept("drop")) {
            boolean constraint = !in.accept("column") && in.accept("constraint");
            in.accept("if", "exists");
            String name = in.identifier();
            in.acceptAny(Set.of("cascade", "restrict"));
            return constraint ? new DropConstraint(name) : new DropColumn(name);
        } else if (in.accept("validate", "constraint")) {
            return new ValidateConstraint(in.identifier());
        } else if (in.accept("alter")) {
            in.accept("column");
            return alterColumn(in, in.identifier());
        } else if (in.accept("attach", "partition")) {
            Name partition = in.qualifiedName();
            int start = in.position();
            skipRest(in);
            return new Attach(partition, in.textFrom(start));
        } else if (in.accept("detach", "partition")) {
            return new Detach(in.qualifiedName(), in.accept("concurrently") || in.accept("finalize"));
        } else if (in.accept("set", "schema")) {
            return new SetSchema(in.identifier());
        } else if (in.accept("rename", "to")) {
            return new RenameTable(in.identifier());
        } else if (in.accept("rename")) {
            boolean constraint = !in.accept("column") && in.accept("constraint");
            String from = in.identifier();
            in.expect("to");
            return constraint ? new RenameConstraint(from, in.identifier()) : new RenameColumn(from, in.identifier());
        }
        return other(in, false);
    }

    private static Change alterColumn(Cursor in, String column) {
        if (in.accept("set", "default")) {
            int start = in.position();
            in.expression();
            return new SetDefault(column, in.textFrom(start));
        } else if (in.accept("drop", "default")) {
            return new SetDefault(column, null);
        } else if (in.accept("type") || in.accept("set", "data", "type")) {
            return retype(in, column);
        } else if (in.accept("set", "confidential")) {
            return new Convert(column, true, in.accept("optional"));
        } else if (in.accept("drop", "confidential")) {
            return new Convert(column, false, false);
        }
        String construct = construct(in);
        boolean harmless = in.at("set", "not", "null")
                || in.at("drop", "not", "null")
                || in.at("set", "statistics")
                || in.at("set", "(")
                || in.at("reset", "(");
        List<String> columns = new ArrayList<>(List.of(column));
        if (in.accept("set", "expression", "as")) {
            columns.addAll(Expressions.columns(in.expression()));
        } else {
            skipRest(in);
        }
        return new AlterColumn(construct, columns, harmless);
    }

    private static Change retype(Cursor in, String column) {
        DeclaredType type = DeclaredType.read(in);
        boolean confidential = in.accept("confidential");
        boolean optional = confidential && in.accept("optional");
        Name collation = in.accept("collate") ? in.qualifiedName() : null;
        List<String> using = null;
        String sql = quoteIdentifier(column);
        if (in.accept("using")) {
            Node value = in.expression().bare();
            if (!value.is(Form.COLUMN) || !value.name().equals(Name.of(column))) {
                sql = Expressions.text(value);
            }
            Node operand = value.is(Form.CAST) && value.typeName().equals(type.name())
                    ? value.child(0).bare()
                    : value;
            boolean trivial = operand.is(Form.COLUMN) && operand.name().last().equals(column);
            using = trivial ? null : Expressions.columns(value);
        }
        return new Retype(column, type, confidential, optional, collation, sql, using);
    }

    private static Change other(Cursor in, boolean harmless) {
        int start = in.position();
        String construct = construct(in);
        in.accept("no");
        Name relative = null;
        if (in.acceptAny(PARENT_ACTIONS)) {
            relative = in.qualifiedName();
        }
        in.seek(start);
        skipRest(in);
        return new Other(construct, harmless, relative);
    }

    /** The action's first keywords. */
    private static String construct(Cursor in) {
        if (in.peek().kind() != Token.Kind.WORD) {
            throw in.syntaxError();
        }
        boolean two = in.peek(1).kind() == Token.Kind.WORD && !in.at("inherit") && !in.at("of");
        return (in.peek().value() + (two ? " " + in.peek(1).value() : "")).toUpperCase(Locale.ROOT);
    }

    /** The rest holds no expression, unless a slip such as a missing comma has joined it to another action. */
    private static void skipRest(Cursor in) {
        while (!in.atEnd() && !in.at(",")) {
            Token next = in.peek(1);
            boolean last = next.is(",") || next.kind() == Token.Kind.END;
            boolean identity = next.is("as") || next.is("set") || next.is("restart");
            if (in.at("check") || (in.at("default") && !last && !identity)) {
                throw in.syntaxError();
            }
            in.skip();
        }
    }
}
