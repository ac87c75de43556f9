package io.fedb.hibernate;

import jakarta.persistence.EntityManager;
import java.util.ArrayList;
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
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.engine.spi.SessionImplementor;
import org.hibernate.query.SelectionQuery;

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
 * <p>Within a transaction it flushes and then works in that transaction. Otherwise it takes two connections, and commits every
 * 500 entities. Either way it holds no more than those in memory, and it can be run again after a failure.
 */
public final class Reprotection {
    private static final int CHUNK = 500;

    private final EntityManager entityManager;

    /** @param entityManager a session, or a container's shared entity manager */
    public Reprotection(EntityManager entityManager) {
        this.entityManager = entityManager;
    }

    /** Visits all entities of a class and its subclasses, and returns how many of them it protected. */
    public long protect(Class<?> entity) {
        return protect(entity, "1 = 1");
    }

    /**
     * Visits those that meet a condition, and returns how many of them it protected.
     *
     * @param where HQL on the entity's attributes, with {@code ?1}, {@code ?2} and so on for the parameters
     * @throws IllegalArgumentException if no attribute of the class or of a subclass has a rule
     */
    public long protect(Class<?> entity, String where, Object... parameters) {
        SessionFactoryImplementor factory =
                entityManager.getEntityManagerFactory().unwrap(SessionFactoryImplementor.class);
        Map<Class<?>, RuledEntity> types = new HashMap<>();
        RuleService.entitiesOf(factory)
                .forEach(type -> types.put(type.persister().getMappedClass(), type));
        if (types.keySet().stream().noneMatch(entity::isAssignableFrom)) {
            throw new IllegalArgumentException(entity.getName() + " is not an entity with a @Confidential rule");
        }
        Scan scan = new Scan(types, entity, where, List.of(parameters));
        if (entityManager.isJoinedToTransaction()) {
            entityManager.flush();
            Session caller = entityManager.unwrap(Session.class);
            try (Session reader = caller.sessionWithOptions().connection().openSession()) {
                return scan.run(reader, chunk -> write(chunk, caller));
            }
        }
        try (Session reader = openSession(factory);
                Session writer = openSession(factory)) {
            // pgjdbc reads a result in pieces only inside a transaction.
            return inTransaction(
                    reader, () -> scan.run(reader, chunk -> inTransaction(writer, () -> write(chunk, writer))));
        }
    }

    /** For the caller's tenant. A container's entity manager has no session outside a transaction. */
    private Session openSession(SessionFactory factory) {
        return entityManager instanceof SessionImplementor caller
                ? caller.sessionWithOptions().openSession()
                : factory.openSession();
    }

    /** The identifiers of the rows in which each group of columns must be confidential. */
    private record Chunk(Map<RuledColumns, List<Object>> ids) {}

    private record Scan(Map<Class<?>, RuledEntity> types, Class<?> entity, String where, List<Object> parameters) {
        long run(Session reader, ToLongFunction<Chunk> write) {
            reader.setDefaultReadOnly(true);
            reader.setHibernateFlushMode(FlushMode.MANUAL);
            reader.setCacheMode(CacheMode.IGNORE);
            SelectionQuery<?> query =
                    reader.createSelectionQuery("from " + entity.getName() + " where " + where, entity);
            for (int i = 0; i < parameters.size(); i++) {
                query.setParameter(i + 1, parameters.get(i));
            }
            long changed = 0;
            try (ScrollableResults<?> rows = query.setFetchSize(CHUNK).scroll(ScrollMode.FORWARD_ONLY)) {
                boolean more = true;
                while (more) {
                    Chunk chunk = new Chunk(new LinkedHashMap<>());
                    for (int i = 0; i < CHUNK && (more = rows.next()); i++) {
                        ask(Hibernate.unproxy(rows.get()), reader, chunk);
                    }
                    changed += write.applyAsLong(chunk);
                    reader.clear();
                }
            }
            return changed;
        }

        private void ask(Object row, Session reader, Chunk chunk) {
            RuledEntity type = types.get(row.getClass());
            if (type != null) {
                for (RuledColumns group : type.confidentialIn(row)) {
                    chunk.ids()
                            .computeIfAbsent(group, unused -> new ArrayList<>())
                            .add(reader.getIdentifier(row));
                }
            }
        }
    }

    private static long write(Chunk chunk, Session session) {
        Set<Object> changed = new HashSet<>();
        chunk.ids().forEach((group, ids) -> {
            int[] counts = group.protect(ids, session.unwrap(SessionImplementor.class));
            for (int i = 0; i < counts.length; i++) {
                if (counts[i] > 0) {
                    changed.add(ids.get(i));
                }
            }
        });
        return changed.size();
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
