package io.fedb.sql.ddl;

import static io.fedb.sql.Sql.quoteIdentifier;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.Type;
import io.fedb.protocol.wire.Field;
import io.fedb.sql.catalog.Catalog.Check;
import io.fedb.sql.catalog.Catalog.Collation;
import io.fedb.sql.catalog.Catalog.Column;
import io.fedb.sql.catalog.Catalog.Table;
import io.fedb.sql.ddl.AlterAction.Add;
import io.fedb.sql.ddl.AlterAction.Change;
import io.fedb.sql.ddl.AlterAction.DropColumn;
import io.fedb.sql.ddl.AlterAction.DropConstraint;
import io.fedb.sql.ddl.AlterAction.RenameColumn;
import io.fedb.sql.ddl.AlterAction.RenameConstraint;
import io.fedb.sql.ddl.AlterAction.RenameTable;
import io.fedb.sql.ddl.AlterAction.Retype;
import io.fedb.sql.ddl.AlterAction.SetDefault;
import io.fedb.sql.ddl.AlterAction.ValidateConstraint;
import io.fedb.sql.syntax.Name;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Carries out the checked actions of ALTER TABLE on a confidential table, one at a time.
 *
 * @param existing the names of all of the table's columns, which this keeps up to date
 */
record Alterations(TableEdit edit, Mentions mentions, Set<String> existing) {
    private static final List<Type> INTEGERS = List.of(Type.SMALLINT, Type.INTEGER, Type.BIGINT);

    void apply(List<AlterAction> actions) {
        if (actions.size() == 1 && actions.get(0).change() instanceof RenameTable rename) {
            Table old = edit.table();
            edit.alter(actions.get(0).sql());
            Table renamed = new Table(old.schema(), rename.to(), old.columns(), old.keys(), old.checks());
            edit.tables().replace(old.schema(), old.name(), renamed);
            return;
        }
        List<AlterAction> ordered =
                actions.stream().sorted(Comparator.comparing(AlterAction::pass)).toList();
        // A constraint may read a column that a later action of the statement adds.
        List<Constraint> constraints = new ArrayList<>();
        for (AlterAction action : ordered) {
            if (action.pass() == AlterAction.LAST_PASS) {
                addConstraints(constraints);
            }
            apply(action, constraints);
        }
        addConstraints(constraints);
        if (ordered.get(ordered.size() - 1).pass() == 0) {
            // Dropping must stay possible whatever state the table is in.
            edit.save();
        } else {
            edit.validateAndSave();
        }
    }

    private void apply(AlterAction action, List<Constraint> waiting) {
        Change change = action.change();
        if (change instanceof Add add) {
            if (add.element() instanceof ColumnDefinition column) {
                addColumn(column, add.ifNotExists(), waiting);
            } else {
                waiting.add((Constraint) add.element());
            }
        } else if (change instanceof DropColumn drop) {
            edit.alter(action.sql());
            edit.columnDropped(drop.column());
            existing.remove(drop.column());
        } else if (change instanceof DropConstraint drop) {
            onConstraint(drop.name(), action, edit::dropCheck);
            edit.dropUnenforcedKeys();
        } else if (change instanceof ValidateConstraint validate) {
            onConstraint(validate.name(), action, check -> {
                edit.lockAsOwner();
                new ExistingRows(edit).test(check);
            });
        } else if (change instanceof RenameConstraint rename) {
            edit.requireUnused(rename.to());
            onConstraint(rename.from(), action, check -> edit.lockAsOwner());
            edit.constraintRenamed(rename.from(), rename.to());
        } else if (change instanceof RenameColumn rename) {
            edit.alter(action.sql());
            edit.columnRenamed(rename.from(), rename.to());
        } else if (change instanceof RenameTable) {
            throw new FedbException("42601", "RENAME cannot be combined with other actions");
        } else if (change instanceof SetDefault set) {
            setDefault(set, action);
        } else if (change instanceof Retype retype) {
            retype(retype, action);
        } else {
            edit.alter(action.sql());
        }
    }

    private void onConstraint(String name, AlterAction action, Consumer<Check> ifHidden) {
        Check check = edit.check(name);
        if (check == null) {
            edit.alter(action.sql());
        } else {
            ifHidden.accept(check);
        }
    }

    private void addColumn(ColumnDefinition column, boolean ifNotExists, List<Constraint> waiting) {
        String name = quoteIdentifier(column.name());
        boolean isConfidential = edit.table().column(column.name()) != null;
        if (!existing.add(column.name()) || isConfidential) {
            if (!ifNotExists) {
                throw new FedbException(
                        "42701",
                        "column " + name + " of relation "
                                + quoteIdentifier(edit.table().name()) + " already exists");
            }
            if (column.confidential() && !isConfidential) {
                throw FedbException.unsupported(
                        "ADD COLUMN IF NOT EXISTS: column " + name + " exists, and is not confidential");
            }
            // PostgreSQL gives its own notice.
            edit.alter("ADD COLUMN IF NOT EXISTS " + name + " pg_catalog.int8");
            return;
        }
        boolean filled = column.confidential() && column.find(Constraint.Kind.DEFAULT) != null;
        List<Constraint> now = new ArrayList<>();
        for (Constraint constraint : column.constraints()) {
            boolean later = constraint.kind() == Constraint.Kind.CHECK
                    || (column.confidential() && constraint.kind() == Constraint.Kind.UNIQUE);
            if (later) {
                waiting.add(constraint);
            } else if (!filled || constraint.kind() != Constraint.Kind.NOT_NULL) {
                now.add(constraint);
            }
        }
        Set<String> confidential = column.confidential() ? Set.of(column.name()) : Set.of();
        edit.alter("ADD COLUMN "
                + definitions(confidential)
                        .write(new ColumnDefinition(column.name(), column.type(), column.confidential(), now)));
        if (filled) {
            new ExistingRows(edit).fillWithDefault(column.name());
            if (column.find(Constraint.Kind.NOT_NULL) != null) {
                edit.alter("ALTER COLUMN " + name + " SET NOT NULL");
            }
        }
    }

    private void addConstraints(List<Constraint> waiting) {
        Definitions definitions = definitions(Tables.confidentialColumns(List.of(edit.table())));
        for (Constraint constraint : waiting) {
            String sql = definitions.write(constraint);
            if (!sql.isEmpty()) {
                edit.alter("ADD " + sql);
            }
        }
        definitions.addHidden();
        waiting.clear();
    }

    private Definitions definitions(Set<String> confidential) {
        return new Definitions(edit, new Rules(Name.of(edit.table().name()), confidential, mentions));
    }

    private void setDefault(SetDefault set, AlterAction action) {
        Column old = edit.table().column(set.column());
        if (old == null) {
            edit.alter(action.sql());
            return;
        }
        edit.lockAsOwner();
        String defaultSql = set.expression() == null ? null : TableEdit.defaultOrNone(set.expression());
        edit.replaceColumn(
                old,
                new Column(old.name(), old.partition(), old.type(), old.typeModifier(), old.collation(), defaultSql));
    }

    private void retype(Retype retype, AlterAction action) {
        Column old = edit.table().column(retype.column());
        if (old == null) {
            if (edit.constrainedColumns().contains(retype.column()) && !keepsPlainValues(retype)) {
                throw FedbException.unsupported("column " + quoteIdentifier(retype.column())
                        + " shares a key or CHECK with a confidential column, so SET DATA TYPE can only widen it");
            }
            edit.alter(action.sql());
            return;
        }
        if (!retype.type().holdsAll(old.type(), old.typeModifier())) {
            throw Refusals.onColumn("SET DATA TYPE that could change or reject a value", old.name());
        }
        edit.lockAsOwner();
        Type type = retype.type().confidential(old.name());
        int modifier = retype.type().name().typeModifier();
        Collation collation = retype.type().collation(old.name(), retype.collation(), edit.tables());
        edit.tables()
                .session()
                .query("SELECT fedb.retype_partition(" + old.partition() + ", " + type.oid() + ", " + modifier + ")");
        edit.replaceColumn(old, new Column(old.name(), old.partition(), type, modifier, collation, old.defaultSql()));
    }

    private boolean keepsPlainValues(Retype retype) {
        Field old = edit.tables()
                .session()
                .describe("SELECT " + quoteIdentifier(retype.column()) + " FROM " + edit.sql(), List.of())
                .fields()
                .get(0);
        Type from = Type.ofOid(old.typeOid());
        Type to = retype.type().name().type();
        if (retype.using() != null
                || from == null
                || to == null
                || retype.type().name().array()) {
            return false;
        }
        // Equal integers of different widths have equal tags.
        return (INTEGERS.contains(from) && INTEGERS.contains(to))
                || retype.type().holdsAll(from, old.typeModifier());
    }
}
