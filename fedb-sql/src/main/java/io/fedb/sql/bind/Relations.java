package io.fedb.sql.bind;

import static java.util.stream.Collectors.joining;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.wire.Answer;
import io.fedb.sql.Database;
import io.fedb.sql.Statement;
import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.syntax.Name;
import io.fedb.sql.syntax.Token;
import io.fedb.sql.syntax.TypeName;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The relations that a statement names. PostgreSQL resolves the names, but only the sealed catalog says what is
 * confidential: where the two disagree, the statement is refused.
 */
public final class Relations {
    /** Starts the alias of a table that has taken the place of a view. */
    public static final String MERGED_VIEW = "fedb.view";

    private static final String QUERY = """
            WITH r AS MATERIALIZED (
                SELECT w.n, c.oid, s.nspname, c.relname, c.relkind = 'r' AS heap, fedb.shape(c.oid) AS shape,
                       EXISTS (SELECT FROM pg_catalog.pg_inherits WHERE inhparent = c.oid) AS children,
                       (SELECT pg_catalog.string_agg(
                                   pg_catalog.array_to_string(indkey[0:indnkeyatts - 1], ' '), ',')
                        FROM pg_catalog.pg_index
                        WHERE indrelid = c.oid AND indisunique AND indimmediate AND indisvalid AND indpred IS NULL
                              AND indexprs IS NULL) AS keys,
                       (SELECT pg_catalog.string_agg(
                                   pg_catalog.array_to_string(indkey[0:indnkeyatts - 1], ' '), ',')
                        FROM pg_catalog.pg_index WHERE indrelid = c.oid) AS indexes
                FROM pg_catalog.unnest($1::pg_catalog.text::pg_catalog.text[]) WITH ORDINALITY w(name, n)
                JOIN pg_catalog.pg_class c ON c.oid = pg_catalog.to_regclass(w.name)
                JOIN pg_catalog.pg_namespace s ON s.oid = c.relnamespace)
            SELECT r.n, r.oid, r.nspname, r.relname, r.heap, r.children, r.shape, r.keys, r.indexes,
                   a.attname, a.attnum, a.atttypid, a.atttypmod, a.attcollation,
                   EXISTS (SELECT FROM pg_catalog.pg_index WHERE indrelid = r.oid AND indkey[0] = a.attnum),
                   (SELECT pg_catalog.pg_get_expr(adbin, adrelid) FROM pg_catalog.pg_attrdef
                    WHERE adrelid = r.oid AND adnum = a.attnum),
                   a.attidentity <> '' OR a.attgenerated <> '',
                   (SELECT t.typname FROM pg_catalog.pg_type t
                    WHERE t.oid = a.atttypid AND t.typnamespace = pg_catalog.to_regnamespace('fedb'))
            FROM r LEFT JOIN pg_catalog.pg_attribute a ON a.attrelid = r.oid AND NOT a.attisdropped
            ORDER BY r.n, a.attnum""";

    /** The columns of {@link #QUERY}, in order. */
    private enum Item {
        POSITION,
        OID,
        SCHEMA,
        NAME,
        HEAP,
        CHILDREN,
        SHAPE,
        UNIQUE_KEYS,
        INDEXES,
        COLUMN,
        NUMBER,
        TYPE,
        TYPE_MODIFIER,
        COLLATION,
        LEADS_INDEX,
        DEFAULT,
        GENERATED,
        DOMAIN;

        @SuppressWarnings("EnumOrdinal")
        String text(List<@Nullable String> row) {
            return Objects.requireNonNullElse(row.get(ordinal()), "");
        }

        int number(List<@Nullable String> row) {
            return (int) Answer.number(text(row));
        }

        boolean flag(List<@Nullable String> row) {
            return text(row).startsWith("t");
        }
    }

    private static final String SNAPSHOT_IS_OLD = "SELECT fedb.is_before(CAST($1 AS bigint))";

    private final Catalog catalog;
    private final Namesakes namesakes;
    private final Database database;
    private final Set<String> dependents;
    private final Map<Name, List<List<@Nullable String>>> rows = new HashMap<>();
    private final Map<Name, Relation> relations = new HashMap<>();

    /** Looks all the names up at once. Some may turn out to be those of CTEs, so none is an error yet. */
    public Relations(Collection<Name> names, Catalog catalog, Set<String> dependents, Database database) {
        this.catalog = catalog;
        this.namesakes = new Namesakes(catalog);
        this.database = database;
        this.dependents = dependents;
        List<Name> wanted = List.copyOf(names);
        if (!wanted.isEmpty()) {
            for (List<@Nullable String> row :
                    database.query(QUERY, array(wanted.stream().map(Name::sql).toList()))) {
                rows.computeIfAbsent(new Answer<>(wanted).get(Item.POSITION.number(row) - 1), name -> new ArrayList<>())
                        .add(row);
            }
        }
    }

    /** Writes strings in the text format of an array. */
    public static String array(Collection<String> elements) {
        return elements.stream()
                .map(element -> '"' + element.replace("\\", "\\\\").replace("\"", "\\\"") + '"')
                .collect(joining(",", "{", "}"));
    }

    public Relation get(Name name) {
        return relations.computeIfAbsent(name, this::resolve);
    }

    void refuseDependent(Name name) {
        if (dependents.contains(name.last())) {
            throw outsideCatalog(name);
        }
    }

    /** PostgreSQL's own row type has FIDs in the place of values. */
    void refuseRowType(TypeName type) {
        String name = type.name().last();
        if (type.type() == null
                && catalog.tables().stream().anyMatch(table -> table.name().equals(name))) {
            throw Bindings.refusalFor("a cast to the row type of table \"" + name + '"', null);
        }
    }

    private Relation resolve(Name name) {
        List<List<@Nullable String>> described = rows.get(name);
        if (described == null) {
            throw new FedbException("42P01", "relation \"" + name + "\" does not exist");
        }
        List<@Nullable String> first = described.get(0);
        Catalog.Table table = confidentialTable(name, Item.SCHEMA.text(first));
        refuseDependent(name);
        if (table != null && Item.CHILDREN.flag(first) && Item.HEAP.flag(first)) {
            throw FedbException.unsupported(
                    "table \"" + name + "\" has confidential columns and child tables, which is not supported");
        }
        String schema = Objects.requireNonNullElse(name.qualifier(), Item.SCHEMA.text(first));
        Set<String> sealed = Set.copyOf(Sealed.of(catalog, schema, name.last()).columns());
        List<Relation.Column> columns = described.stream()
                .filter(row -> !Item.COLUMN.text(row).isEmpty())
                .map(row -> column(name, table, sealed, row))
                .toList();
        if (table != null) {
            requireColumns(name, table, columns);
        }
        return new Relation(
                Item.OID.number(first),
                schema,
                name.last(),
                Item.HEAP.flag(first) && !Item.CHILDREN.flag(first),
                Item.SHAPE.text(first),
                columns,
                keys(Item.UNIQUE_KEYS.text(first), columns).stream()
                        .map(Set::copyOf)
                        .toList(),
                keys(Item.INDEXES.text(first), columns),
                table,
                catalog.view(schema, name.last()),
                order(name, schema, columns),
                catalog.version());
    }

    /** Refuses PostgreSQL's list of the columns for a COPY, if that moves a confidential one. */
    public void requireCopyOrder(Name name, List<String> copied) {
        Relation relation = get(name);
        if (!meanings(name, relation.schema()).allMatch(own -> own.keepsPlaces(own.copied(), copied))) {
            throw relation.outOfOrder("COPY without a column list");
        }
    }

    private Relation.Order order(Name name, String schema, List<Relation.Column> columns) {
        List<String> given = columns.stream()
                .filter(Relation.Column::visible)
                .map(Relation.Column::name)
                .toList();
        if (!meanings(name, schema).allMatch(own -> own.keepsPlaces(own.columns(), given))) {
            return Relation.Order.DOUBTFUL;
        }
        return meanings(name, schema).allMatch(own -> Collections.indexOfSubList(given, own.columns()) == 0)
                ? Relation.Order.SEALED
                : Relation.Order.ENOUGH;
    }

    /** What the catalog has of the relation that PostgreSQL found, and of any other that the application may mean. */
    private Stream<Sealed> meanings(Name name, String schema) {
        List<String> others =
                name.qualifier() == null ? namesakes.intended(name.last(), database.searchPath()) : List.of();
        return Stream.concat(Stream.of(schema), others.stream()).map(each -> Sealed.of(catalog, each, name.last()));
    }

    /** Which schema an unqualified name is in is only PostgreSQL's word, so it must not change what is secret. */
    private Catalog.@Nullable Table confidentialTable(Name name, String resolvedSchema) {
        String schema = name.qualifier();
        if (schema != null && !schema.equals("pg_temp")) {
            return catalog.table(schema, name.last());
        }
        if (schema == null) {
            namesakes.check(name.last(), resolvedSchema, database.searchPath());
        }
        return catalog.table(resolvedSchema, name.last());
    }

    private static Set<String> columnNames(Catalog.@Nullable Table table) {
        return table == null
                ? Set.of()
                : table.columns().stream().map(Catalog.Column::name).collect(Collectors.toSet());
    }

    private Relation.Column column(
            Name relation, Catalog.@Nullable Table table, Set<String> sealed, List<@Nullable String> row) {
        String name = Item.COLUMN.text(row);
        Catalog.Column secret = table == null ? null : table.column(name);
        String domain = Item.DOMAIN.text(row);
        if (secret != null && !domain.equals("p" + secret.partition())) {
            throw changedPastFedb(relation, name);
        } else if (secret == null && domain.matches("_?p[0-9]+")) {
            throw table == null ? outsideCatalog(relation) : changedPastFedb(relation, name);
        }
        String defaultSql = Item.DEFAULT.text(row);
        // It becomes part of the application's statement, whose parameters it could then read.
        if (defaultSql.contains("$")
                && Statement.split(defaultSql).stream()
                        .flatMap(part -> part.tokens().stream())
                        .anyMatch(token -> token.kind() == Token.Kind.PARAMETER)) {
            throw new FedbException("XX001", "PostgreSQL gave column \"" + name + "\" a DEFAULT with a parameter");
        }
        return new Relation.Column(
                name,
                Item.NUMBER.number(row),
                Item.TYPE.number(row),
                Item.TYPE_MODIFIER.number(row),
                Item.COLLATION.number(row),
                Item.LEADS_INDEX.flag(row),
                defaultSql.isEmpty() ? null : defaultSql,
                Item.GENERATED.flag(row),
                table != null && table.hiddenColumns().contains(name),
                secret != null || sealed.contains(name),
                secret);
    }

    private void requireColumns(Name name, Catalog.Table table, List<Relation.Column> columns) {
        Set<String> missing = new HashSet<>(columnNames(table));
        table.keys().forEach(key -> missing.addAll(key.columns()));
        missing.addAll(table.hiddenColumns());
        columns.forEach(column -> missing.remove(column.name()));
        if (!missing.isEmpty()) {
            throw changedPastFedb(name, missing.iterator().next());
        }
    }

    private static List<List<String>> keys(String keys, List<Relation.Column> columns) {
        Map<String, String> names = new HashMap<>();
        columns.forEach(column -> names.put(Integer.toString(column.number()), column.name()));
        return Arrays.stream(keys.split(","))
                .map(key -> Arrays.stream(key.split(" "))
                        .map(number -> names.getOrDefault(number, ""))
                        .toList())
                .toList();
    }

    private FedbException changedPastFedb(Name table, String column) {
        if (database.query(SNAPSHOT_IS_OLD, Long.toString(catalog.version())).equals(List.of(List.of("t")))) {
            return new FedbException("40001", "table \"" + table + "\" has changed since this transaction began");
        }
        return FedbException.unsupported("column \"" + column + "\" of table \"" + table
                + "\" is not what FEDB's catalog says: the table was changed without FEDB");
    }

    private static FedbException outsideCatalog(Name name) {
        return FedbException.unsupported(
                "\"" + name + "\" cannot be used: it, or a trigger, policy or default of it, would have PostgreSQL"
                        + " compute on confidential columns");
    }
}
