package io.fedb.sql.ddl;

import static io.fedb.sql.Sql.quoteIdentifier;

import io.fedb.sql.Sql;
import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.catalog.Catalog.KeyKind;
import io.fedb.sql.catalog.TagIndex;
import io.fedb.sql.syntax.Cursor;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import io.fedb.sql.syntax.Parser;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A primary key, unique constraint or unique index, as it would be on plaintext columns.
 *
 * @param constraint false for a bare index
 * @param parts the SQL of each column or expression
 * @param include the columns of INCLUDE
 * @param options what PostgreSQL gets unchanged, such as DEFERRABLE or a tablespace
 */
record UniqueKey(
        @Nullable String name,
        boolean constraint,
        KeyKind kind,
        List<String> parts,
        @Nullable String predicate,
        List<String> include,
        String options) {

    static UniqueKey of(Constraint key) {
        List<String> include = List.of();
        String options = key.options();
        if (options.startsWith("include")) {
            Cursor in = Expressions.cursor(options);
            in.next();
            include = in.identifierList();
            options = in.statement().text(in.position(), in.statement().tokens().size());
        }
        KeyKind kind =
                switch (key.kind()) {
                    case PRIMARY_KEY -> KeyKind.PRIMARY;
                    case UNIQUE_NULLS -> KeyKind.NULLS_NOT_DISTINCT;
                    default -> KeyKind.UNIQUE;
                };
        return new UniqueKey(key.name(), true, kind, quoted(key.columns()), null, include, options);
    }

    /** This index on a tag column, with the key that the tags stand for in the column's place. */
    UniqueKey standingFor(Catalog.Key key) {
        return new UniqueKey(
                key.name(), constraint, key.kind(), TagIndex.expressions(key), key.predicate(), include, options);
    }

    UniqueKey named(@Nullable String newName) {
        return new UniqueKey(newName, constraint, kind, parts, predicate, include, options);
    }

    /** All that it reads, apart from INCLUDE. */
    List<String> columns() {
        return Stream.concat(parts.stream(), Stream.ofNullable(predicate))
                .flatMap(sql -> Expressions.columns(sql).stream())
                .distinct()
                .toList();
    }

    /** The name that PostgreSQL would choose. */
    String defaultName(ConstraintNames names) {
        List<String> labels = Stream.concat(parts.stream().map(UniqueKey::label), include.stream())
                .toList();
        return kind == KeyKind.PRIMARY ? names.primaryKey() : constraint ? names.key(labels) : names.index(labels);
    }

    /** The statement that makes it in PostgreSQL as it stands. It must have a name. */
    String plainSql(String table) {
        String columns = parts.stream()
                .map(part -> Expressions.asColumn(part) == null ? "(" + part + ")" : part)
                .collect(Collectors.joining(", ", "(", ")"));
        String nulls = kind == KeyKind.NULLS_NOT_DISTINCT ? " NULLS NOT DISTINCT" : "";
        return sql(table, columns, nulls, predicate == null ? "" : " WHERE " + predicate);
    }

    /** The statement that makes it on a tag column. */
    String sql(String table, TagIndex index) {
        return sql(table, index.columns(), "", index.where());
    }

    /** Leaves out the expressions, which may be secret. */
    @Override
    public String toString() {
        return kind + " " + name;
    }

    private String sql(String table, String columns, String nulls, String where) {
        String quotedName = quoteIdentifier(Objects.requireNonNull(name));
        String list =
                " " + columns + (include.isEmpty() ? "" : " INCLUDE (" + String.join(", ", quoted(include)) + ")");
        return constraint
                ? "ALTER TABLE " + table + " ADD CONSTRAINT " + quotedName
                        + (kind == KeyKind.PRIMARY ? " PRIMARY KEY" : " UNIQUE") + nulls + list + " " + options
                : "CREATE UNIQUE INDEX " + quotedName + " ON " + table + list + nulls + " " + options + where;
    }

    private static String label(String part) {
        Node node = Parser.parseExpression(part).bare();
        while (node.is(Form.CAST)) {
            node = node.child(0).bare();
        }
        return node.is(Form.COLUMN) || node.is(Form.CALL) ? node.name().last() : "expr";
    }

    private static List<String> quoted(List<String> columns) {
        return columns.stream().map(Sql::quoteIdentifier).toList();
    }
}
