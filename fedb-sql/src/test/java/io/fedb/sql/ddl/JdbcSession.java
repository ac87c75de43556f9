package io.fedb.sql.ddl;

import static io.fedb.sql.Sql.quoteIdentifier;
import static org.assertj.core.api.Assertions.assertThat;

import io.fedb.protocol.FedbException;
import io.fedb.sql.Describer;
import io.fedb.sql.Sql;
import io.fedb.sql.Statement;
import io.fedb.sql.TestDatabase;
import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.catalog.Catalog.Table;
import io.fedb.sql.catalog.CatalogFormat;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/** Runs commands as the driver does, over pgjdbc, and records all that PostgreSQL gets. It has no enclave. */
final class JdbcSession implements DdlSession {
    final Connection connection;
    final List<String> sent = new ArrayList<>();
    final List<String> planned = new ArrayList<>();
    final List<String> notices = new ArrayList<>();
    final List<String> dependents = new ArrayList<>();
    Catalog catalog = Catalog.EMPTY;

    JdbcSession(Connection connection) throws SQLException {
        this.connection = connection;
        connection.setAutoCommit(false);
    }

    /** Runs each statement as a command, in a transaction of its own. */
    void run(String sql) {
        for (Statement statement : Statement.split(sql)) {
            Catalog before = catalog;
            try {
                Command read = Commands.read(statement, catalog, dependents);
                if (read instanceof Command.Check check) {
                    check.verify(this);
                }
                if (read instanceof Command.Run command) {
                    command.run(this);
                } else {
                    query(statement.text());
                }
                query("COMMIT");
            } catch (FedbException e) {
                catalog = before;
                query("ROLLBACK");
                throw e;
            }
        }
    }

    /** Runs a statement past FEDB, and gives each row with its values joined by spaces. */
    List<String> direct(String sql) {
        try {
            return query(sql).stream().map(row -> String.join(" ", row)).toList();
        } finally {
            try {
                query("COMMIT");
            } catch (FedbException aborted) {
                query("ROLLBACK");
            }
        }
    }

    @Override
    public Catalog lockCatalog() {
        return catalog;
    }

    @Override
    public void storeCatalog(Catalog next) {
        assertThat(next.version()).isEqualTo(catalog.version() + 1);
        catalog = CatalogFormat.decode(CatalogFormat.encode(next));
    }

    /** Stands in for the planner by tagging FIDs, so rows with equal FIDs count as equal. */
    @Override
    public List<List<String>> execute(String sql) {
        planned.add(sql);
        for (Table table : catalog.tables()) {
            String name = quoteIdentifier(table.schema(), table.name());
            for (Catalog.Key key : sql.startsWith("UPDATE " + name) ? table.keys() : List.<Catalog.Key>of()) {
                String members =
                        key.columns().stream().map(Sql::quoteIdentifier).collect(Collectors.joining(" || ',' || "));
                query("UPDATE " + name + " SET " + key.tagColumn() + " = md5('' || " + members + ")::uuid");
            }
        }
        return List.of();
    }

    @Override
    public List<List<String>> query(String sql, String... parameters) {
        sent.add(sql + Arrays.toString(parameters));
        String text = sql;
        for (int i = parameters.length; i > 0; i--) {
            text = text.replace("$" + i, Sql.quoteLiteral(parameters[i - 1]));
        }
        try (java.sql.Statement statement = connection.createStatement()) {
            List<List<String>> rows = statement.execute(text) ? TestDatabase.rows(statement.getResultSet()) : List.of();
            if (statement.getWarnings() != null) {
                notices.add(statement.getWarnings().getMessage());
            }
            return rows;
        } catch (SQLException e) {
            throw new FedbException(e.getSQLState(), e.getMessage(), e);
        }
    }

    @Override
    public Description describe(String sql, List<Integer> parameterTypes) {
        sent.add(sql);
        return Describer.describe(connection, sql, parameterTypes);
    }
}
