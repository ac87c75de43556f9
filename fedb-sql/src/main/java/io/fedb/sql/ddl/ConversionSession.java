package io.fedb.sql.ddl;

import static io.fedb.sql.Sql.quoteIdentifier;

import io.fedb.protocol.FedbException;
import io.fedb.sql.bind.Relations;
import io.fedb.sql.catalog.Catalog.TableName;
import io.fedb.sql.ddl.Conversion.Step;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;

/**
 * One step's view of PostgreSQL: the table's tree, and the conversion's progress. SQL that PostgreSQL writes goes back to
 * it as it is, and never through the planner, which would lend it the key.
 */
final class ConversionSession {
    /** The table and its partitions, each with its own qualified name and its shadow's. */
    private static final String MEMBERS = """
            WITH RECURSIVE member AS (
                SELECT c.*, level, nspname, prefix, converted, format('%I.%I', nspname, relname) AS source,
                    format('%I.%I', nspname, prefix || c.oid) AS shadow
                FROM (SELECT to_regclass($1), $2::text, $3::text::name[]) given (root, prefix, converted),
                    LATERAL (SELECT relid, level FROM pg_partition_tree(root) UNION SELECT root, 0) tree
                JOIN pg_class c ON c.oid = relid JOIN pg_namespace n ON n.oid = relnamespace)
            """;

    /** Sums up all that the shadow and its rows rest on. The rest of the table's definition is read at the swap. */
    private static final String FINGERPRINT = """
            SELECT encode(sha256(convert_to(coalesce(string_agg(part, ' ' ORDER BY part), ''), 'UTF8')), 'hex') FROM member m, LATERAL (
                SELECT (m.oid, nspname, relname, pg_relation_filenode(m.oid), reltablespace, relpartbound,
                    (SELECT array_agg(inhparent) FROM pg_inherits WHERE inhrelid = m.oid))::text
                UNION ALL SELECT (attrelid, attnum, a.attname, a.atttypid, l.atttypid, l.atttypmod, attcollation, a.attnotnull,
                    a.attgenerated, attstorage, attcompression, d.oid)::text
                FROM pg_attribute a LEFT JOIN fedb.logical_attribute l USING (attrelid, attnum)
                LEFT JOIN pg_attrdef d ON adrelid = attrelid AND adnum = attnum WHERE attrelid = m.oid AND attnum > 0
                UNION ALL SELECT (oid, CASE WHEN contype IN ('c', 'n') THEN conname END, convalidated)::text
                FROM pg_constraint WHERE conrelid = m.oid AND contype NOT IN ('f', 't')
                UNION ALL SELECT (indexrelid, indisvalid, i.reloptions, i.reltablespace, i.relispartition)::text
                FROM pg_index JOIN pg_class i ON i.oid = indexrelid WHERE indrelid = m.oid
                -- A trigger that was turned off and on again has missed rows.
                UNION ALL SELECT (oid, xmin)::text FROM pg_trigger WHERE tgrelid = m.oid AND tgname = 'fedb_tag_' || prefix
            ) parts (part)""";

    /** The table, or one of its partitions. A leaf is one that has rows of its own. */
    record Member(long oid, TableName source, TableName shadow, boolean leaf) {
        String sourceSql() {
            return quoteIdentifier(source.schema(), source.name());
        }

        String shadowSql() {
            return quoteIdentifier(shadow.schema(), shadow.name());
        }
    }

    private final Conversion conversion;
    private final DdlSession session;
    private final String searchPath;

    ConversionSession(Conversion conversion, DdlSession session) {
        this.conversion = conversion;
        this.session = session;
        this.searchPath = value("SHOW search_path");
        // A policy must fail the step rather than hide a row.
        set("row_security", "off");
        set("default_tablespace", "");
        set("jit", "off");
        // Plain values of some types, and all definitions, travel as text, which must read back as what it came from.
        set("extra_float_digits", "3");
        set("array_nulls", "on");
        set("xmloption", "content");
    }

    Conversion conversion() {
        return conversion;
    }

    DdlSession session() {
        return session;
    }

    boolean hasOneSnapshot() {
        return !value("SHOW transaction_isolation").startsWith("read ");
    }

    /** Parents come before their partitions. */
    List<Member> members() {
        List<Member> members =
                rows("SELECT oid, nspname, relname, relkind = 'r' FROM member ORDER BY level, oid").stream()
                        .map(row -> {
                            long oid = Long.parseLong(row.get(0));
                            return new Member(
                                    oid,
                                    new TableName(row.get(1), row.get(2)),
                                    new TableName(row.get(1), conversion.prefix() + oid),
                                    row.get(3).equals("t"));
                        })
                        .toList();
        // The catalog's entry must end up under the name that was asked for.
        if (members.isEmpty() || !members.get(0).sourceSql().equals(conversion.sql())) {
            throw new FedbException("42P01", "relation " + conversion.sql() + " does not exist");
        }
        return members;
    }

    /** Runs a query on {@code member} and the system catalogs. Names in what it prints are qualified. NULL is empty. */
    List<List<String>> rows(String sql) {
        return withoutPath(() -> session.query(
                        MEMBERS + sql, conversion.sql(), conversion.prefix(), Relations.array(conversion.columns())))
                .stream()
                .map(row -> row.stream()
                        .map(value -> Objects.requireNonNullElse(value, ""))
                        .toList())
                .toList();
    }

    /** Other statements keep the session's path, which the functions in indexes and checks may need. */
    <T> T withoutPath(Supplier<T> query) {
        set("search_path", "pg_catalog, pg_temp");
        T result = query.get();
        set("search_path", searchPath);
        return result;
    }

    /** All the values of such a query, row by row, but for NULLs. */
    List<String> texts(String sql) {
        return rows(sql).stream()
                .flatMap(List::stream)
                .filter(text -> !text.isEmpty())
                .toList();
    }

    String value(String sql, String... parameters) {
        return session.query(sql, parameters).stream()
                .map(row -> Objects.requireNonNullElse(row.get(0), ""))
                .findFirst()
                .orElse("");
    }

    void run(String sql, String... parameters) {
        session.query(sql, parameters);
    }

    void runAll(List<String> statements) {
        statements.forEach(this::run);
    }

    /** Changes a setting until the step ends. */
    void set(String setting, String value) {
        run("SELECT pg_catalog.set_config($1, $2, true)", setting, value);
    }

    /** Waits for any other run's step, and gives the step that is due. */
    Step lockProgress() {
        return Step.valueOf(value("SELECT step FROM " + conversion.progressTable() + " FOR UPDATE"));
    }

    String progress(String expression) {
        return value("SELECT " + expression + " FROM " + conversion.progressTable());
    }

    void updateProgress(String assignments, String... parameters) {
        run("UPDATE " + conversion.progressTable() + " SET " + assignments, parameters);
    }

    void advance(Step next) {
        updateProgress("step = $1", next.name());
    }

    /** Leaves statements for later steps, one each. */
    void defer(List<String> statements) {
        updateProgress("pending = $1::pg_catalog.text::pg_catalog.text[]", Relations.array(statements));
    }

    /** Runs the first of the deferred statements, if there is one. */
    boolean runPending() {
        String statement = progress("pending[1]");
        if (!statement.isEmpty()) {
            run(statement);
            updateProgress("pending = pending[2:]");
        }
        return !statement.isEmpty();
    }

    void noteFingerprint() {
        updateProgress("fingerprint = $1", texts(FINGERPRINT).get(0));
    }

    void requireUnchanged() {
        if (!texts(FINGERPRINT).equals(List.of(progress("fingerprint")))) {
            throw outdated("was altered, truncated or rewritten");
        }
    }

    FedbException outdated(String reason) {
        return new FedbException(
                Conversion.OUTDATED, "table " + conversion.sql() + " " + reason + " during its conversion");
    }
}
