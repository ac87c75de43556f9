package io.fedb.hibernate;

import static java.util.stream.Collectors.joining;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.hibernate.engine.jdbc.spi.JdbcCoordinator;
import org.hibernate.engine.spi.SharedSessionContractImplementor;
import org.hibernate.metamodel.mapping.AttributeMapping;
import org.hibernate.metamodel.mapping.SelectableMapping;
import org.hibernate.metamodel.mapping.TableDetails;
import org.hibernate.persister.entity.EntityPersister;

/** The columns of an entity that share a table and their rules, and so are confidential together. */
record RuledColumns(EntityPersister persister, TableDetails table, Set<RuleBean> rules, List<Mapped> columns) {
    /** A column, and the entity's attribute that holds its value. */
    record Mapped(AttributeMapping attribute, SelectableMapping column) {
        String name() {
            return column.getSelectionExpression();
        }
    }

    /**
     * Makes the columns confidential in these rows. No value passes through the application, so another transaction's update
     * is never overwritten.
     *
     * @return for each identifier, how many rows had a public value
     */
    int[] protect(List<Object> ids, SharedSessionContractImplementor session) {
        String key = table.getKeyDetails().getKeyColumns().stream()
                .map(column -> column.getColumnName() + "=" + column.getWriteExpression())
                .collect(joining(" and "));
        return run(protectingSql(key), session, update -> {
            for (Object id : ids) {
                bindKey(update, id, session);
                update.addBatch();
            }
            return update.executeBatch();
        });
    }

    /** @param condition SQL, in which the table is called {@code ruled} */
    String protectingSql(String condition) {
        List<String> names = columns.stream().map(Mapped::name).toList();
        return "update %s ruled set %s where (%s) and (%s)"
                .formatted(
                        table.getTableName(),
                        names.stream().map(name -> name + "=" + name).collect(joining(",")),
                        condition,
                        names.stream()
                                .map(name -> "fedb.is_public(" + name + ")")
                                .collect(joining(" or ")));
    }

    interface Execution<T> {
        T on(PreparedStatement update) throws SQLException;
    }

    static <T> T run(String sql, SharedSessionContractImplementor session, Execution<T> execution) {
        JdbcCoordinator jdbc = session.getJdbcCoordinator();
        session.getJdbcServices().getSqlStatementLogger().logStatement(sql);
        // Unlike the other preparer, this one leaves Hibernate's batch open.
        PreparedStatement update = jdbc.getMutationStatementPreparer().prepareStatement(sql, false);
        try {
            return execution.on(update);
        } catch (SQLException e) {
            throw session.getJdbcServices().getSqlExceptionHelper().convert(e, "Could not protect rows", sql);
        } finally {
            jdbc.getLogicalConnection().getResourceRegistry().release(update);
            jdbc.afterStatementExecution();
        }
    }

    @SuppressWarnings("unchecked") // Hibernate's binders are raw.
    private void bindKey(PreparedStatement update, Object id, SharedSessionContractImplementor session)
            throws SQLException {
        List<Object> parts = new ArrayList<>();
        persister.getIdentifierMapping().breakDownJdbcValues(id, (index, part, column) -> parts.add(part), session);
        for (int i = 0; i < parts.size(); i++) {
            table.getKeyDetails()
                    .getKeyColumn(i)
                    .getJdbcMapping()
                    .getJdbcValueBinder()
                    .bind(update, parts.get(i), i + 1, session);
        }
    }
}
