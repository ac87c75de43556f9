package io.fedb.sql.ddl;

import static io.fedb.sql.Sql.quoteIdentifier;

import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.catalog.Catalog.Check;
import io.fedb.sql.catalog.Catalog.Column;
import io.fedb.sql.syntax.Lexer;
import io.fedb.sql.syntax.Name;
import io.fedb.sql.syntax.Parser;
import io.fedb.sql.syntax.Token;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The DEFAULT, keys and checks of a column, held while its cells change and then put back where they now belong. */
final class ColumnRules {
    /** PostgreSQL prints LIKE as operators. */
    private static final Map<String, String> LIKES =
            Map.of("~~", "LIKE", "!~~", "NOT LIKE", "~~*", "ILIKE", "!~~*", "NOT ILIKE");

    private static final String COLUMN = """
            pg_catalog.pg_attribute a WHERE a.attrelid = pg_catalog.to_regclass($1) AND a.attname = $2\s""";

    private final TableEdit edit;
    private final String column;
    private final List<UniqueKey> keys = new ArrayList<>();

    private final List<Check> checks = new ArrayList<>();

    private final List<Trimming> trimmings;

    private @Nullable String defaultSql;

    private ColumnRules(TableEdit edit, String column) {
        this.edit = edit;
        this.column = column;
        this.trimmings = Trimming.ofUniqueIndexes(edit.tables().session(), edit.sql());
    }

    /** Takes down those that the catalog has. */
    static ColumnRules takeDown(TableEdit edit, String column) {
        edit.lockAsOwner();
        ColumnRules rules = new ColumnRules(edit, column);
        Keys keys = new Keys(edit);
        Predicate<Catalog.Key> reads = key -> key.columns().contains(column);
        edit.keys().stream().filter(reads).map(keys::definitionOf).forEach(rules.keys::add);
        keys.drop(reads);
        edit.checks().stream()
                .filter(check -> Expressions.columns(check.sql()).contains(column))
                .forEach(rules.checks::add);
        edit.checks().removeAll(rules.checks);
        Column secret = edit.table().column(column);
        rules.defaultSql = secret == null ? null : secret.defaultSql();
        return rules;
    }

    /**
     * Also takes down those that PostgreSQL has on a column that is to become confidential, and refuses what a
     * confidential column cannot have.
     */
    void takeDownPlainOnes(Mentions mentions) {
        Rules rules = new Rules(Name.of(edit.table().name()), Set.of(column), mentions);
        List<String> obstacles = needingValues(edit, column);
        if (!obstacles.isEmpty()) {
            throw Refusals.onColumn(String.join(", or ", obstacles), column);
        }
        String printed = edit.tables().string("""
                SELECT (SELECT pg_catalog.pg_get_expr(adbin, adrelid) FROM pg_catalog.pg_attrdef
                        WHERE adrelid = a.attrelid AND adnum = a.attnum) FROM\s""" + COLUMN, edit.sql(), column);
        defaultSql = printed.isEmpty() ? null : Expressions.text(Parser.parseExpression(printed));
        for (List<@Nullable String> row : query("""
                SELECT conname, pg_catalog.pg_get_constraintdef(c.oid) FROM pg_catalog.pg_constraint c,\s""" + COLUMN + """
                AND c.conrelid = a.attrelid AND c.conkey && ARRAY[a.attnum, 0::pg_catalog.int2] AND contype IN ('c', 'p', 'u')
                ORDER BY c.oid""")) {
            String name = String.valueOf(row.get(0));
            Constraint constraint = ConstraintReader.parse(withLikes(String.valueOf(row.get(1))));
            rules.refuseWholeRow(constraint.columns(), column::equals);
            requirePlain(constraint.columns());
            if (constraint.kind() == Constraint.Kind.CHECK) {
                checks.add(new Check(name, constraint.body(), !constraint.hasOption("not valid")));
            } else {
                keys.add(UniqueKey.of(constraint).named(name));
            }
            edit.alter("DROP CONSTRAINT " + quoteIdentifier(name));
        }
        for (List<@Nullable String> row : query("""
                SELECT DISTINCT pg_catalog.pg_get_indexdef(indexrelid) FROM pg_catalog.pg_index, pg_catalog.pg_depend,\s""" + COLUMN + """
                AND indrelid = a.attrelid AND objid = indexrelid AND refobjid = a.attrelid AND refobjsubid = a.attnum""")) {
            IndexDefinition index = IndexDefinition.parse(withLikes(String.valueOf(row.get(0))));
            if (index.needsTags(rules)) {
                requirePlain(index.key().columns());
                keys.add(index.key());
                edit.tables()
                        .session()
                        .query("DROP INDEX "
                                + quoteIdentifier(
                                        edit.table().schema(),
                                        Objects.requireNonNull(index.key().name())));
            }
        }
    }

    void restore() {
        if (edit.isConfidential(column)) {
            edit.setDefault(column, defaultSql);
        } else if (defaultSql != null) {
            edit.alter("ALTER " + quoteIdentifier(column) + " SET DEFAULT (" + defaultSql + ")");
        }
        keys.forEach(this::restore);
        checks.forEach(edit::addCheck);
    }

    private void restore(UniqueKey key) {
        new Keys(edit).add(key);
        for (Trimming trimming : trimmings) {
            if (trimming.index().equals(key.name())) {
                // Only a primary key's tags are NOT NULL.
                if (trimming.setsReplicaIdentity() && key.kind() != Catalog.KeyKind.PRIMARY) {
                    Refusals.ifAny(
                            "a replica identity other than the primary key",
                            key.columns(),
                            Tables.confidentialColumns(List.of(edit.table())));
                }
                edit.tables().session().query(trimming.statement());
            }
        }
    }

    /** Names what would need a plain column's values in PostgreSQL. */
    static List<String> needingValues(TableEdit edit, String column) {
        return edit.tables().strings("""
                WITH a AS (
                    SELECT * FROM pg_catalog.pg_attribute WHERE attname = $2 AND (attrelid = pg_catalog.to_regclass($1)
                        OR attrelid IN (SELECT relid FROM pg_catalog.pg_partition_tree(pg_catalog.to_regclass($1)))))
                SELECT 'a generated or identity column' FROM a WHERE attidentity <> '' OR attgenerated <> ''
                UNION ALL
                SELECT CASE contype WHEN 'f' THEN 'foreign key ' ELSE 'constraint ' END || pg_catalog.quote_ident(conname)
                FROM a, pg_catalog.pg_constraint
                WHERE conrelid = attrelid AND attnum = ANY (conkey)
                        AND (contype IN ('f', 'x') OR contype IN ('c', 'p', 'u') AND conislocal AND conrelid <> pg_catalog.to_regclass($1))
                    OR confrelid = attrelid AND attnum = ANY (confkey)
                UNION ALL
                SELECT 'a DEFAULT of one partition alone' FROM a
                LEFT JOIN pg_catalog.pg_attrdef ON adrelid = attrelid AND adnum = attnum
                HAVING pg_catalog.count(DISTINCT pg_catalog.pg_get_expr(adbin, adrelid))
                    > pg_catalog.count(adrelid) FILTER (WHERE adrelid = pg_catalog.to_regclass($1))
                UNION ALL
                SELECT 'publication ' || pg_catalog.quote_ident(pubname) FROM a, pg_catalog.pg_publication_tables
                WHERE pg_catalog.format('%I.%I', schemaname, tablename) = (pg_catalog.pg_identify_object(
                    'pg_catalog.pg_class'::pg_catalog.regclass, attrelid, 0)).identity
                UNION ALL
                SELECT 'a partition key' FROM a, pg_catalog.pg_depend
                WHERE objid = attrelid AND objsubid = attnum AND refobjid = attrelid AND refobjsubid = 0 AND deptype = 'i'
                UNION ALL
                SELECT coalesce(
                    (SELECT pg_catalog.pg_describe_object(refclassid, ev_class, 0) FROM pg_catalog.pg_rewrite r
                     WHERE r.tableoid = classid AND r.oid = objid AND ev_type = '1'),
                    pg_catalog.pg_describe_object(classid, objid, objsubid))
                FROM a, pg_catalog.pg_depend LEFT JOIN pg_catalog.pg_index ON indexrelid = objid
                WHERE refclassid = 'pg_catalog.pg_class'::pg_catalog.regclass AND refobjid = attrelid AND refobjsubid = attnum
                    AND (deptype = 'n' AND classid <> 'pg_catalog.pg_constraint'::pg_catalog.regclass
                        OR objsubid <> 0
                        OR (indisunique OR indexprs IS NOT NULL OR indpred IS NOT NULL) AND indrelid <> pg_catalog.to_regclass($1)
                            AND NOT EXISTS (SELECT FROM pg_catalog.pg_inherits WHERE inhrelid = indexrelid))""", edit.sql(), column).stream()
                .distinct()
                .toList();
    }

    /** PostgreSQL is not believed about a rule that would have the enclave test what is confidential already. */
    private void requirePlain(List<String> read) {
        Refusals.ifAny("a constraint made past FEDB", read, Tables.confidentialColumns(List.of(edit.table())));
    }

    private List<List<@Nullable String>> query(String sql) {
        return edit.tables().session().query(sql, edit.sql(), column);
    }

    private static String withLikes(String sql) {
        StringBuilder result = new StringBuilder(sql);
        List<Token> tokens = new ArrayList<>(Lexer.tokens(sql));
        Collections.reverse(tokens);
        for (Token token : tokens) {
            if (token.kind() == Token.Kind.OPERATOR && LIKES.containsKey(token.value())) {
                result.replace(token.start(), token.end(), LIKES.get(token.value()));
            }
        }
        return result.toString();
    }
}
