package io.fedb.hibernate;

import io.fedb.testkit.LocalFedb;
import java.io.IOException;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.hibernate.SessionFactory;
import org.hibernate.resource.jdbc.spi.StatementInspector;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;

/** Tests that share a schema and a session factory, and fail if a confidential value reaches PostgreSQL. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class OneFactory {
    /** The SQL that Hibernate has written in this test. */
    final List<String> statements = new CopyOnWriteArrayList<>();

    private final Class<?>[] entities;

    LocalFedb fedb;
    SessionFactory factory;

    OneFactory(Class<?>... entities) {
        this.entities = entities;
    }

    @BeforeAll
    void createSchema() throws IOException, SQLException {
        fedb = Databases.create(getClass().getSimpleName().toLowerCase(Locale.ROOT));
        factory = start("create");
    }

    @AfterAll
    void closeFactory() {
        if (factory != null) {
            factory.close();
        }
    }

    @BeforeEach
    void forget() throws IOException {
        statements.clear();
        Databases.forgetLog();
    }

    @AfterEach
    void assertNothingLeaked() throws IOException {
        Databases.assertNothingLeaked();
    }

    SessionFactory start(String ddlAuto) {
        Map<String, Object> settings = new HashMap<>();
        settings.put("hibernate.hbm2ddl.auto", ddlAuto);
        settings.put("hibernate.hbm2ddl.halt_on_error", "true");
        settings.put("hibernate.jdbc.batch_size", "10");
        settings.put("hibernate.session_factory.statement_inspector", (StatementInspector) sql -> {
            statements.add(sql);
            return sql;
        });
        return Bootstrap.start(fedb.embeddedUrl(), settings, entities);
    }

    <T> T persist(T entity) {
        factory.inTransaction(session -> session.persist(entity));
        return entity;
    }

    <T> T find(Class<T> type, long id) {
        return factory.fromTransaction(session -> session.find(type, id));
    }

    List<Object> list(String hql) {
        return factory.fromTransaction(
                session -> session.createSelectionQuery(hql, Object.class).list());
    }

    int execute(String hql) {
        return factory.fromTransaction(
                session -> session.createMutationQuery(hql).executeUpdate());
    }

    List<String> confidentialColumns(String table) throws SQLException {
        return Databases.confidentialColumns(fedb, table);
    }
}
