package io.fedb.sql.ddl;

import static io.fedb.sql.Sql.quoteIdentifier;

import io.fedb.protocol.FedbException;
import io.fedb.sql.Planner;
import io.fedb.sql.Sql;
import io.fedb.sql.Statement;
import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.catalog.Catalog.KeyKind;
import io.fedb.sql.catalog.TagIndex;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Adds and drops a table's unique keys. One that reads a confidential column gets a column of tags, and guards on it. */
record Keys(TableEdit edit) {
    /** Adds the key on tags if it needs them, and otherwise as it stands. */
    void add(UniqueKey given) {
        String name = given.name() == null ? given.defaultName(edit.names()) : given.name();
        UniqueKey definition = given.named(name);
        if (definition.columns().stream().noneMatch(edit::isConfidential)) {
            edit.tables().session().query(definition.plainSql(edit.sql()));
            return;
        }
        edit.requireUnused(name);
        if (definition.constraint()
                && definition.columns().size() < definition.parts().size()) {
            throw new FedbException("42701", "a column appears twice in key " + quoteIdentifier(name));
        }
        int id = freshId();
        List<String> parts = definition.parts().stream().map(edit::unqualified).toList();
        String predicate = definition.predicate() == null ? null : edit.unqualified(definition.predicate());
        boolean bare = predicate == null
                && parts.stream().map(Expressions::asColumn).toList().equals(definition.columns());
        Catalog.Key key = new Catalog.Key(
                name,
                id,
                definition.columns(),
                TableEdit.TAG_PREFIX + id,
                bare ? List.of() : parts,
                predicate,
                definition.kind(),
                edit.partitions().isPartitioned() ? plainColumns(parts) : List.of());
        addTags(key);
        edit.tables().session().query(definition.sql(edit.sql(), new TagIndex(edit.table(), key)));
        addTrigger(key);
    }

    int freshId() {
        return edit.freshNumber(
                "SELECT pg_catalog.nextval('fedb.key_id')",
                table -> table.keys().stream().map(Catalog.Key::id));
    }

    /** Adds a key's tag column, fills it and guards it. It has no index yet. */
    void addTags(Catalog.Key key) {
        addColumn(key);
        new ExistingRows(edit).tag(key);
        if (key.kind() == KeyKind.PRIMARY) {
            edit.alter(Stream.concat(key.columns().stream(), Stream.of(key.tagColumn()))
                    .map(column -> "ALTER " + quoteIdentifier(column) + " SET NOT NULL")
                    .collect(Collectors.joining(", ")));
        }
        edit.alter("ADD " + guardConstraint(key));
    }

    /** Enters the key with an empty tag column, which writes fill from then on. */
    void addColumn(Catalog.Key key) {
        Set<String> existing = edit.columnNames();
        key.columns().forEach(column -> Rules.requireColumn(column, existing.contains(column)));
        if (edit.table().parent() != null) {
            throw Refusals.onTable("a confidential key in one partition alone", edit.table());
        }
        if (!key.isSimple()) {
            analyse(key);
        }
        edit.alter("ADD COLUMN " + key.tagColumn() + " pg_catalog.uuid");
        edit.keys().add(key);
    }

    String guardConstraint(Catalog.Key key) {
        return "CONSTRAINT " + key.tagColumn() + " CHECK (" + guard(key) + ")";
    }

    /** Dropping the tag column takes the index and the CHECK with it. */
    void drop(Predicate<Catalog.Key> gone) {
        for (Catalog.Key key : edit.keys().stream().filter(gone).toList()) {
            dropTrigger(key);
            edit.alter("DROP COLUMN " + quoteIdentifier(key.tagColumn()));
            edit.keys().remove(key);
        }
    }

    /** Rejects a write past FEDB that changes a key's plain column and keeps the tag. */
    void addTrigger(Catalog.Key key) {
        List<String> plain = plainColumns(TagIndex.expressions(key));
        if (!plain.isEmpty()) {
            String tag = key.tagColumn();
            String changed = plain.stream()
                    .map(Sql::quoteIdentifier)
                    .map(column -> "NEW." + column + " IS DISTINCT FROM OLD." + column)
                    .collect(Collectors.joining(" OR "));
            edit.tables()
                    .session()
                    .query("CREATE TRIGGER " + tag + " AFTER UPDATE ON " + edit.sql()
                            + " FOR EACH ROW WHEN (NEW." + tag + " = OLD." + tag + " AND (" + changed
                            + ")) EXECUTE FUNCTION fedb.reject_stale_tag()");
        }
    }

    void dropTrigger(Catalog.Key key) {
        edit.dropTrigger(key.tagColumn());
    }

    /** The key's whole definition. Only its options come from PostgreSQL. */
    UniqueKey definitionOf(Catalog.Key key) {
        if (key.awaitsIndex()) {
            throw new FedbException(
                    "55006", "the tags of table " + edit.sql() + " are being rotated; let fedb keys rotate tag finish");
        }
        String index = quoteIdentifier(edit.table().schema(), key.name());
        String constraint = edit.tables().string("""
                SELECT pg_catalog.pg_get_constraintdef(oid) FROM pg_catalog.pg_constraint
                WHERE conindid = pg_catalog.to_regclass($1) AND contype IN ('p', 'u')""", index);
        UniqueKey onTags = constraint.isEmpty()
                ? IndexDefinition.parse(edit.tables()
                                .string(
                                        "SELECT pg_catalog.pg_get_indexdef($1::pg_catalog.text::pg_catalog.regclass)",
                                        index))
                        .key()
                : UniqueKey.of(ConstraintReader.parse(constraint));
        return onTags.standingFor(key);
    }

    /**
     * Stops a write past FEDB from leaving the tag out, as far as PostgreSQL can tell that a row needs one. The view
     * fedb.logical_index takes the columns that come before the tag here for the key's.
     */
    private String guard(Catalog.Key key) {
        List<String> parts = TagIndex.expressions(key);
        List<String> members = parts.stream()
                .flatMap(part -> Expressions.columns(part).stream())
                .distinct()
                .toList();
        String untagged = key.tagColumn() + " IS NULL";
        if (key.isSimple()) {
            return "(" + anyNull(members) + ") = (" + untagged + ")";
        }
        List<String> listed = new ArrayList<>(members);
        listed.add(key.tagColumn());
        listed.addAll(key.columns());
        String listing = "(" + anyNull(listed) + ") IS NOT NULL";
        if (new TagIndex(edit.table(), key).hasSecretPredicate()) {
            return listing;
        }
        String outside = key.predicate() == null ? "false" : "(" + key.predicate() + ") IS NOT TRUE";
        if (key.kind() == KeyKind.NULLS_NOT_DISTINCT) {
            return listing + " AND (" + outside + ") = (" + untagged + ")";
        } else if (parts.stream().allMatch(part -> Expressions.asColumn(part) != null)) {
            return listing + " AND (" + outside + " OR " + anyNull(members) + ") = (" + untagged + ")";
        }
        return listing + " AND (NOT (" + outside + ") OR " + untagged + ")";
    }

    /** Raises the errors that PostgreSQL would find in the key's expressions. */
    private void analyse(Catalog.Key key) {
        String sql = "SELECT " + String.join(", ", TagIndex.expressions(key)) + " FROM " + edit.sql()
                + (key.predicate() == null ? "" : " WHERE " + key.predicate());
        new Planner(new Catalog(0, List.of(edit.table())), Set.of())
                .plan(Statement.split(sql).get(0), List.of(), "", edit.tables().session());
    }

    private List<String> plainColumns(List<String> parts) {
        return parts.stream()
                .flatMap(part -> Stream.ofNullable(Expressions.asColumn(part)))
                .filter(column -> !edit.isConfidential(column))
                .distinct()
                .toList();
    }

    private static String anyNull(List<String> columns) {
        return columns.stream()
                .map(column -> quoteIdentifier(column) + " IS NULL")
                .collect(Collectors.joining(" OR "));
    }
}
