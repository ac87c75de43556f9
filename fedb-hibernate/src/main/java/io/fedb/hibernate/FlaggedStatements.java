package io.fedb.hibernate;

import io.fedb.hibernate.RuledColumns.Mapped;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.hibernate.engine.jdbc.mutation.ParameterUsage;
import org.hibernate.metamodel.mapping.JdbcMapping;
import org.hibernate.sql.ast.tree.expression.ColumnReference;
import org.hibernate.sql.exec.spi.JdbcParameterBinder;
import org.hibernate.sql.model.MutationOperation;
import org.hibernate.sql.model.MutationOperationGroup;
import org.hibernate.sql.model.PreparableMutationOperation;
import org.hibernate.sql.model.ast.ColumnValueParameter;
import org.hibernate.sql.model.internal.MutationOperationGroupFactory;
import org.hibernate.sql.model.jdbc.JdbcInsertMutation;
import org.hibernate.sql.model.jdbc.JdbcUpdateMutation;
import org.hibernate.type.descriptor.java.BooleanJavaType;
import org.hibernate.type.descriptor.jdbc.BooleanJdbcType;
import org.hibernate.type.internal.BasicTypeImpl;
import org.jspecify.annotations.Nullable;

/**
 * Hibernate's statements for one write of an entity, with {@code fedb.public(?, ?)} in place of each ruled column's
 * {@code ?}. The value is still bound by Hibernate's own binder, and one batch serves rows of both kinds.
 *
 * <p>Any other statement, such as an upsert, stays as it is, and so writes confidential values.
 */
record FlaggedStatements(MutationOperationGroup statements, List<Flag> flags) {
    /** Quoted text and comments are matched only to be passed over. So is {@code ??}, which is an operator to pgjdbc. */
    private static final Pattern MARKS = Pattern.compile("'[^']*'|\"[^\"]*\"|(?s:/\\*.*?\\*/)|--.*|\\?\\??");

    /** The boolean parameter that says whether a column's value is public. */
    record Flag(RuledColumns group, Mapped column) {
        /** Hibernate finds a parameter by the name of a column, and none has this one. */
        String name() {
            return column.name() + " is public";
        }
    }

    static FlaggedStatements of(MutationOperationGroup original, List<RuledColumns> groups) {
        List<Flag> flags = new ArrayList<>();
        MutationOperation[] operations = new MutationOperation[original.getNumberOfOperations()];
        for (int i = 0; i < operations.length; i++) {
            MutationOperation operation = original.getOperation(i);
            operations[i] = operation instanceof JdbcInsertMutation || operation instanceof JdbcUpdateMutation
                    ? withFlags((PreparableMutationOperation) operation, groups, flags)
                    : operation;
        }
        return new FlaggedStatements(
                operations.length == 1
                        ? MutationOperationGroupFactory.singleOperation(
                                original.getMutationType(), original.getMutationTarget(), operations[0])
                        : MutationOperationGroupFactory.manyOperations(
                                original.getMutationType(), original.getMutationTarget(), operations),
                flags);
    }

    private static MutationOperation withFlags(
            PreparableMutationOperation statement, List<RuledColumns> groups, List<Flag> flags) {
        List<Integer> offsets = MARKS.matcher(statement.getSqlString())
                .results()
                .filter(mark -> mark.group().equals("?"))
                .map(MatchResult::start)
                .toList();
        List<JdbcParameterBinder> parameters = new ArrayList<>(statement.getParameterBinders());
        if (offsets.size() != parameters.size()) {
            return statement;
        }
        StringBuilder sql = new StringBuilder(statement.getSqlString());
        for (int i = offsets.size() - 1; i >= 0; i--) {
            Flag flag = flagFor(parameters.get(i), statement.getTableDetails().getTableName(), groups);
            if (flag != null) {
                sql.replace(offsets.get(i), offsets.get(i) + 1, "fedb.public(?,?)");
                parameters.add(i + 1, parameter(flag));
                flags.add(flag);
            }
        }
        return statement instanceof JdbcInsertMutation
                ? new JdbcInsertMutation(
                        statement.getTableDetails(),
                        statement.getMutationTarget(),
                        sql.toString(),
                        statement.isCallable(),
                        statement.getExpectation(),
                        parameters)
                : new JdbcUpdateMutation(
                        statement.getTableDetails(),
                        statement.getMutationTarget(),
                        sql.toString(),
                        statement.isCallable(),
                        statement.getExpectation(),
                        parameters);
    }

    private static @Nullable Flag flagFor(JdbcParameterBinder binder, String table, List<RuledColumns> groups) {
        if (binder instanceof ColumnValueParameter parameter && parameter.getUsage() == ParameterUsage.SET) {
            for (RuledColumns group : groups) {
                for (Mapped column : group.columns()) {
                    if (group.table().getTableName().equals(table)
                            && column.name()
                                    .equals(parameter.getColumnReference().getColumnExpression())) {
                        return new Flag(group, column);
                    }
                }
            }
        }
        return null;
    }

    private static ColumnValueParameter parameter(Flag flag) {
        JdbcMapping type = new BasicTypeImpl<>(BooleanJavaType.INSTANCE, BooleanJdbcType.INSTANCE);
        return new ColumnValueParameter(
                new ColumnReference((String) null, flag.name(), false, null, type), ParameterUsage.SET);
    }
}
