package io.fedb.hibernate;

import java.util.ArrayList;
import java.util.List;
import org.hibernate.engine.jdbc.mutation.JdbcValueBindings;
import org.hibernate.engine.jdbc.mutation.ParameterUsage;
import org.hibernate.engine.jdbc.mutation.group.PreparedStatementDetails;
import org.hibernate.engine.jdbc.mutation.spi.BindingGroup;
import org.hibernate.sql.model.TableMapping;
import org.jspecify.annotations.Nullable;

/** Holds the values that Hibernate binds for a {@link RuledWrite}, until there is an executor to take them. */
final class HeldBindings implements JdbcValueBindings {
    record Held(@Nullable Object value, String table, String column, ParameterUsage usage) {}

    private final List<Held> held = new ArrayList<>();

    @Override
    public void bindValue(@Nullable Object value, String table, String column, ParameterUsage usage) {
        held.add(new Held(value, table, column, usage));
    }

    void passTo(JdbcValueBindings bindings) {
        held.forEach(each -> bindings.bindValue(each.value(), each.table(), each.column(), each.usage()));
    }

    /** Gives null if the write leaves the column alone. */
    @Nullable
    Held assignment(String table, String column) {
        for (Held each : held) {
            if (each.usage() == ParameterUsage.SET
                    && each.column().equals(column)
                    && each.table().equals(table)) {
                return each;
            }
        }
        return null;
    }

    @Override
    public BindingGroup getBindingGroup(String table) {
        throw onlyForExecutors();
    }

    @Override
    public void beforeStatement(PreparedStatementDetails statement) {
        throw onlyForExecutors();
    }

    @Override
    public void afterStatement(TableMapping table) {
        throw onlyForExecutors();
    }

    private static UnsupportedOperationException onlyForExecutors() {
        return new UnsupportedOperationException("Only the bindings of Hibernate's own executor reach a statement");
    }
}
