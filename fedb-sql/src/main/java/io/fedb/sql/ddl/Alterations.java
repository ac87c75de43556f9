package io.fedb.sql.ddl;

import static io.fedb.sql.Sql.quoteIdentifier;

import io.fedb.protocol.FedbException;
import io.fedb.sql.catalog.Catalog.Check;
import io.fedb.sql.catalog.Catalog.KeyKind;
import io.fedb.sql.catalog.Catalog.TableName;
import io.fedb.sql.ddl.AlterAction.Add;
import io.fedb.sql.ddl.AlterAction.AlterColumn;
import io.fedb.sql.ddl.AlterAction.Attach;
import io.fedb.sql.ddl.AlterAction.Change;
import io.fedb.sql.ddl.AlterAction.Convert;
import io.fedb.sql.ddl.AlterAction.Detach;
import io.fedb.sql.ddl.AlterAction.DropColumn;
import io.fedb.sql.ddl.AlterAction.DropConstraint;
import io.fedb.sql.ddl.AlterAction.RenameColumn;
import io.fedb.sql.ddl.AlterAction.RenameConstraint;
import io.fedb.sql.ddl.AlterAction.RenameTable;
import io.fedb.sql.ddl.AlterAction.Retype;
import io.fedb.sql.ddl.AlterAction.SetDefault;
import io.fedb.sql.ddl.AlterAction.SetSchema;
import io.fedb.sql.ddl.AlterAction.ValidateConstraint;
import io.fedb.sql.syntax.Name;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Carries out the checked actions of ALTER TABLE on a confidential table, one at a time.
 *
 * @param existing the names of all of the table's columns, which this keeps up to date
 */
record Alterations(TableEdit edit, Mentions mentions, Set<String> existing) {
    void apply(List<AlterAction> actions) {
        TableName old = edit.table().qualifiedName();
        TableName moved = actions.size() == 1 ? destination(actions.get(0).change(), old) : null;
        if (moved != null) {
            edit.alter(actions.get(0).sql());
            edit.tables().move(name -> name.equals(old) ? moved : name);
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

    private static @Nullable TableName destination(Change change, TableName old) {
        return change instanceof RenameTable rename
                ? new TableName(old.schema(), rename.to())
                : change instanceof SetSchema set ? new TableName(set.to(), old.name()) : null;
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
            new Keys(edit).drop(key -> key.columns().contains(drop.column()));
            Stream.ofNullable(edit.table().column(drop.column())).forEach(new Companions(edit)::drop);
            edit.alter(action.sql());
            edit.columnDropped(drop.column());
            edit.dropUnenforcedKeys();
            existing.remove(drop.column());
        } else if (change instanceof DropConstraint drop) {
            onConstraint(drop.name(), action, edit::dropCheck);
            edit.dropUnenforcedKeys();
        } else if (change instanceof ValidateConstraint validate) {
            onConstraint(validate.name(), action, edit::validateCheck);
        } else if (change instanceof RenameConstraint rename) {
            edit.requireUnused(rename.to());
            onConstraint(rename.from(), action, check -> edit.lockAsOwner());
            edit.constraintRenamed(rename.from(), rename.to());
        } else if (change instanceof RenameColumn rename) {
            edit.alter(action.sql());
            edit.columnRenamed(rename.from(), rename.to());
        } else if (change instanceof RenameTable || change instanceof SetSchema) {
            throw new FedbException("42601", "RENAME and SET SCHEMA cannot be combined with other actions");
        } else if (change instanceof SetDefault set) {
            if (edit.isConfidential(set.column())) {
                String sql = set.expression();
                edit.setDefault(set.column(), sql == null ? null : Moments.inDefault(set.column(), sql, edit));
            } else {
                edit.alter(action.sql());
            }
        } else if (change instanceof Retype retype) {
            retyping(retype.column()).retype(retype, action.sql());
        } else if (change instanceof Convert convert) {
            if (convert.confidential()) {
                retyping(convert.column()).setConfidential(convert.optional());
            } else {
                retyping(convert.column()).dropConfidential();
            }
        } else if (change instanceof Attach attach) {
            edit.partitions().attach(attach.partition(), attach.bounds());
        } else if (change instanceof Detach detach) {
            edit.partitions().detach(detach.partition(), action.sql());
        } else {
            if (change instanceof AlterColumn alter && alter.construct().equals("DROP NOT")) {
                refuseIfPrimary(alter.columns().get(0));
            }
            edit.alter(action.sql());
            if (change instanceof AlterColumn alter && alter.construct().equals("DROP EXPRESSION")) {
                edit.changeLayout(old -> old.notGenerating(alter.columns().get(0)));
            }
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
        edit.changeLayout(old -> old.without(column.name()).followedBy(column.layout()));
        boolean filled = column.confidential() && column.find(Constraint.Kind.DEFAULT) != null;
        List<Constraint> now = new ArrayList<>();
        for (Constraint constraint : column.constraints()) {
            boolean later = constraint.kind() == Constraint.Kind.CHECK || (column.confidential() && constraint.isKey());
            if (later) {
                waiting.add(constraint);
            } else if (!filled || constraint.kind() != Constraint.Kind.NOT_NULL) {
                now.add(constraint);
            }
        }
        Set<String> confidential = column.confidential() ? Set.of(column.name()) : Set.of();
        Definitions definitions = definitions(confidential);
        edit.alter("ADD COLUMN "
                + definitions.write(new ColumnDefinition(
                        column.name(), column.type(), column.confidential(), column.optional(), now)));
        definitions.addHidden();
        if (filled) {
            new ExistingRows(edit).fill(column.name(), "DEFAULT");
            new Fence(edit).raise(Objects.requireNonNull(edit.table().column(column.name())));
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

    private Retyping retyping(String column) {
        Rules.requireColumn(column, existing.contains(column));
        return new Retyping(edit, mentions, column);
    }

    private void refuseIfPrimary(String column) {
        if (edit.keys().stream()
                .anyMatch(key -> key.kind() == KeyKind.PRIMARY && key.columns().contains(column))) {
            throw new FedbException("42P16", "column " + quoteIdentifier(column) + " is in a primary key");
        }
    }
}
