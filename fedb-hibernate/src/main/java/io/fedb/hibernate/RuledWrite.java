package io.fedb.hibernate;

import io.fedb.hibernate.FlaggedStatements.Flag;
import io.fedb.hibernate.RuledColumns.Mapped;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.hibernate.Hibernate;
import org.hibernate.Session;
import org.hibernate.engine.jdbc.batch.spi.Batch;
import org.hibernate.engine.jdbc.mutation.JdbcValueBindings;
import org.hibernate.engine.jdbc.mutation.MutationExecutor;
import org.hibernate.engine.jdbc.mutation.OperationResultChecker;
import org.hibernate.engine.jdbc.mutation.ParameterUsage;
import org.hibernate.engine.jdbc.mutation.TableInclusionChecker;
import org.hibernate.engine.jdbc.mutation.group.PreparedStatementDetails;
import org.hibernate.engine.spi.SharedSessionContractImplementor;
import org.hibernate.event.spi.MergeEventListener;
import org.hibernate.generator.values.GeneratedValues;
import org.hibernate.sql.model.MutationOperationGroup;
import org.hibernate.sql.model.MutationType;
import org.hibernate.sql.model.ValuesAnalysis;
import org.jspecify.annotations.Nullable;

/**
 * One insert or update of an entity that has rules: asks them, and then has Hibernate's own executor write the row.
 *
 * <p>That executor is made only after the rules have answered. It joins the session's batch, which a rule's query would send
 * and close.
 */
final class RuledWrite implements MutationExecutor {
    private static final StackWalker STACK = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

    private final RuledEntity type;
    private final MutationOperationGroup statements;
    private final Function<MutationOperationGroup, MutationExecutor> executors;
    private final HeldBindings bindings = new HeldBindings();

    RuledWrite(
            RuledEntity type,
            MutationOperationGroup statements,
            Function<MutationOperationGroup, MutationExecutor> executors) {
        this.type = type;
        this.statements = statements;
        this.executors = executors;
    }

    @Override
    public JdbcValueBindings getJdbcValueBindings() {
        return bindings;
    }

    @Override
    public GeneratedValues execute(
            Object entity,
            ValuesAnalysis values,
            TableInclusionChecker tables,
            OperationResultChecker results,
            SharedSessionContractImplementor session) {
        return write(entity, session, executor -> executor.execute(entity, values, tables, results, session));
    }

    /** Only Hibernate 7 has this form. */
    @Override
    public GeneratedValues execute(
            Object entity,
            ValuesAnalysis values,
            TableInclusionChecker tables,
            OperationResultChecker results,
            SharedSessionContractImplementor session,
            Batch.StaleStateMapper stale) {
        return write(entity, session, executor -> executor.execute(entity, values, tables, results, session, stale));
    }

    @Override
    public PreparedStatementDetails getPreparedStatementDetails(String table) {
        throw new UnsupportedOperationException("No statement is prepared before the rules have answered");
    }

    @Override
    public void release() {}

    /** @param entity null or an identifier where Hibernate only raises a version or keeps history */
    private GeneratedValues write(
            @Nullable Object entity,
            SharedSessionContractImplementor session,
            Function<MutationExecutor, GeneratedValues> execute) {
        Object subject = type.persister().getMappedClass().isInstance(entity) && !isMerging(session)
                ? Hibernate.unproxy(entity)
                : null;
        boolean isUpdate = statements.getMutationType() == MutationType.UPDATE;
        List<RuledColumns> confidential = subject == null ? type.groups() : type.confidentialInWrite(subject, session);
        boolean mayBePublic = !isUpdate || type.isUpdatedWhole(bindings);
        FlaggedStatements flagged = type.flag(statements);
        MutationExecutor executor = executors.apply(flagged.statements());
        GeneratedValues generated;
        try {
            bindings.passTo(executor.getJdbcValueBindings());
            for (Flag flag : flagged.flags()) {
                boolean isPublic = subject != null
                        && mayBePublic
                        && !confidential.contains(flag.group())
                        && writesPresentValue(flag, subject, session);
                executor.getJdbcValueBindings()
                        .bindValue(isPublic, flag.group().table().getTableName(), flag.name(), ParameterUsage.SET);
            }
            generated = execute.apply(executor);
        } finally {
            executor.release();
        }
        if (subject != null && isUpdate) {
            protectUnwritten(confidential, subject, session);
        }
        return generated;
    }

    /**
     * An identity column makes Hibernate insert in the middle of a merge, before it has copied collections or the fields of the
     * entities around. A rule would be misled, and only the stack tells this from a persist.
     */
    private static boolean isMerging(SharedSessionContractImplementor session) {
        return session instanceof Session
                && !session.getPersistenceContextInternal().isFlushing()
                && STACK.walk(frames ->
                        frames.anyMatch(frame -> MergeEventListener.class.isAssignableFrom(frame.getDeclaringClass())));
    }

    /**
     * Hibernate inserts the values that an entity had when it was persisted, and updates those that have changed since. The
     * rules have seen only the new ones.
     */
    private boolean writesPresentValue(Flag flag, Object entity, SharedSessionContractImplementor session) {
        Mapped mapped = flag.column();
        HeldBindings.Held written = bindings.assignment(flag.group().table().getTableName(), mapped.name());
        if (written == null) {
            return false;
        }
        List<Object> present = new ArrayList<>(1);
        mapped.attribute()
                .decompose(
                        mapped.attribute().getValue(entity),
                        (index, value, column) -> {
                            if (column.getSelectionExpression().equals(mapped.name())) {
                                present.add(value);
                            }
                        },
                        session);
        return present.stream().anyMatch(value -> Objects.deepEquals(value, written.value()));
    }

    /** An update leaves out columns that are not updatable or not loaded, unchanged tables, and if dynamic, unchanged columns. */
    private void protectUnwritten(
            List<RuledColumns> confidential, Object entity, SharedSessionContractImplementor session) {
        for (RuledColumns group : confidential) {
            String table = group.table().getTableName();
            if (group.columns().stream()
                    .anyMatch(mapped ->
                            !mapped.column().isUpdateable() || bindings.assignment(table, mapped.name()) == null)) {
                group.protect(List.of(type.persister().getIdentifier(entity, session)), session);
            }
        }
    }
}
