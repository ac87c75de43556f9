package io.fedb.hibernate;

import jakarta.persistence.EntityManager;
import java.sql.PreparedStatement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongSupplier;
import java.util.function.ToLongFunction;
import org.hibernate.CacheMode;
import org.hibernate.FlushMode;
import org.hibernate.Hibernate;
import org.hibernate.ScrollMode;
import org.hibernate.ScrollableResults;
import org.hibernate.Session;
import org.hibernate.SessionFactory;
import org.hibernate.Transaction;
import org.hibernate.binder.internal.TenantIdBinder;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.engine.spi.SessionImplementor;

/**
 * Protects stored rows again, once a {@link ConfidentialityRule}'s answer has changed for a reason outside their entities.
 *
 * <pre>{@code
 * reprotection.protect(Waypoint.class, "track.owner = ?1", owner);
 * }</pre>
 *
 * <p>It asks the rules about each entity, and makes confidential the public values that they now protect. It makes nothing
 * public and changes no value, so versions, callbacks and audit tables see no update, and none is lost. The old plaintext
 * stays in PostgreSQL's dead rows, WAL and backups.
 *
 * <p>No rule can be asked about a row that Hibernate does not load, such as a soft-deleted one. All those become confidential,
 * whatever the condition, and are not counted.
 *
 * <p>Within a transaction it flushes and then works in that transaction. Otherwise it takes two connections, and commits every
 * 500 entities. Either way it holds no more than those in memory, and it can be run again after a failure.
 */
public final class Reprotection {
    private static final int CHUNK = 500;

    private final EntityManager entityManager;
    private final boolean oneTenant;

    /** @param entityManager a session, or a container's shared entity manager */
    public Reprotection(EntityManager entityManager) {
        this(entityManager, false);
    }

    private Reprotection(EntityManager entityManager, boolean oneTenant) {
        this.entityManager = entityManager;
        this.oneTenant = oneTenant;
    }

    /** Where sessions have a tenant, a rule can answer only for that one. Call this for each tenant that a change concerns. */
    public Reprotection forCurrentTenant() {
        return new Reprotection(entityManager, true);
    }

    /** Visits all entities of a class and its subclasses, and returns how many of them it protected. */
    public long protect(Class<?> entity) {
        return protect(entity, "1 = 1");
    }

    /**
     * Visits those that meet a condition, and returns how many of them it protected.
     *
     * @param where HQL on the entity's attributes, with {@code ?1}, {@code ?2} and so on for the parameters
     * @throws IllegalArgumentException if no attribute of the class or of a subclass has a rule, or if the condition goes
     *     through an entity that has rows which Hibernate does not load
     * @throws IllegalStateException if the session has a tenant, and this is not {@link #forCurrentTenant}
     */
    public long protect(Class<?> entity, String where, Object... parameters) {
        SessionFactoryImplementor factory =
                entityManager.getEntityManagerFactory().unwrap(SessionFactoryImplementor.class);
        Map<Class<?>, RuledEntity> types = new HashMap<>();
        for (RuledEntity type : RuleService.entitiesOf(factory)) {
            if (entity.isAssignableFrom(type.persister().getMappedClass())) {
                types.put(type.persister().getMappedClass(), type);
            }
        }
        if (types.isEmpty()) {
            throw new IllegalArgumentException(entity.getName() + " is not an entity with a @Confidential rule");
        }
        Scan scan = new Scan(types, entity, where, Arrays.asList(parameters));
        if (entityManager.isJoinedToTransaction()) {
            entityManager.flush();
            Session caller = entityManager.unwrap(Session.class);
            try (Session reader = caller.sessionWithOptions().connection().openSession()) {
                return run(scan, reader, write -> write.applyAsLong(caller.unwrap(SessionImplementor.class)));
            }
        }
        try (Session reader = openSession(factory);
                Session writer = openSession(factory)) {
            // pgjdbc reads a result in pieces only inside a transaction.
            return inTransaction(
                    reader,
                    () -> run(
                            scan,
                            reader,
                            write -> inTransaction(
                                    writer, () -> write.applyAsLong(writer.unwrap(SessionImplementor.class)))));
        }
    }

    private long run(Scan scan, Session reader, Writer writer) {
        if (!oneTenant && reader.getTenantIdentifierValue() != null) {
            throw new IllegalStateException("Reprotection would leave other tenants' rows as they are."
                    + " Call forCurrentTenant().protect(...) for each tenant that the change concerns.");
        }
        HiddenRows hidden = new HiddenRows(reader.unwrap(SessionImplementor.class));
        hidden.refuseJoins(scan.entity(), scan.where(), scan.parameters());
        for (String sql : hidden.protectingSql(scan.types().values())) {
            writer.write(session -> RuledColumns.run(sql, session, PreparedStatement::executeUpdate));
        }
        return scan.run(reader, writer);
    }

    /** For the caller's tenant. A container's entity manager has no session outside a transaction. */
    private Session openSession(SessionFactory factory) {
        return entityManager instanceof SessionImplementor caller
                ? caller.sessionWithOptions().openSession()
                : factory.openSession();
    }

    /** Runs a piece of work in the caller's transaction, or in one of its own. */
    private interface Writer {
        long write(ToLongFunction<SessionImplementor> work);
    }

    private record Scan(Map<Class<?>, RuledEntity> types, Class<?> entity, String where, List<Object> parameters) {
        long run(Session reader, Writer writer) {
            reader.setDefaultReadOnly(true);
            reader.setHibernateFlushMode(FlushMode.MANUAL);
            reader.setCacheMode(CacheMode.IGNORE);
            long changed = 0;
            try (ScrollableResults<?> rows = scroll(reader)) {
                boolean more = true;
                while (more) {
                    Map<RuledColumns, List<Object>> ids = new LinkedHashMap<>();
                    for (int i = 0; i < CHUNK && (more = rows.next()); i++) {
                        ask(Hibernate.unproxy(rows.get()), reader, ids);
                    }
                    changed += writer.write(session -> protect(ids, session));
                    reader.clear();
                }
            }
            return changed;
        }

        /** A filter that enables itself must hide no row from the scan, but applies to what the rules load, as in a write. */
        private ScrollableResults<?> scroll(Session reader) {
            Set<String> filters = HiddenRows.enabledFilters(reader);
            filters.remove(TenantIdBinder.FILTER_NAME);
            filters.forEach(reader::disableFilter);
            ScrollableResults<?> rows = HiddenRows.query(
                            reader, "from " + entity.getName() + " where " + where, parameters)
                    .setFetchSize(CHUNK)
                    .scroll(ScrollMode.FORWARD_ONLY);
            filters.forEach(reader::enableFilter);
            return rows;
        }

        private void ask(Object row, Session reader, Map<RuledColumns, List<Object>> ids) {
            RuledEntity type = types.get(row.getClass());
            if (type != null) {
                for (RuledColumns group : type.confidentialIn(row)) {
                    ids.computeIfAbsent(group, unused -> new ArrayList<>()).add(reader.getIdentifier(row));
                }
            }
        }

        /** Returns how many entities had a public value. */
        private static long protect(Map<RuledColumns, List<Object>> idsByGroup, SessionImplementor session) {
            Set<Object> changed = new HashSet<>();
            idsByGroup.forEach((group, ids) -> {
                int[] counts = group.protect(ids, session);
                for (int i = 0; i < counts.length; i++) {
                    if (counts[i] > 0) {
                        changed.add(ids.get(i));
                    }
                }
            });
            return changed.size();
        }
    }

    private static long inTransaction(Session session, LongSupplier work) {
        Transaction transaction = session.beginTransaction();
        try {
            long result = work.getAsLong();
            transaction.commit();
            return result;
        } finally {
            if (transaction.isActive()) {
                transaction.rollback();
            }
        }
    }
}
