package io.fedb.hibernate;

import static java.util.stream.Collectors.joining;

import jakarta.persistence.criteria.CriteriaQuery;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.hibernate.Session;
import org.hibernate.SessionFactory;
import org.hibernate.Version;
import org.hibernate.engine.spi.SessionImplementor;
import org.hibernate.metamodel.mapping.SelectableMapping;
import org.hibernate.metamodel.mapping.TemporalMapping;
import org.hibernate.persister.entity.EntityPersister;
import org.hibernate.query.sqm.tree.domain.SqmPath;
import org.hibernate.resource.jdbc.spi.StatementInspector;
import org.jspecify.annotations.Nullable;

/**
 * The rows that no HQL finds, and that {@link Reprotection} would therefore pass over: those that are soft-deleted, outside a
 * {@code @SQLRestriction}, or past versions of a {@code @Temporal} entity.
 */
record HiddenRows(SessionImplementor session) {
    /** The statements that make all such rows of these entities confidential. Most entities need none. */
    Set<String> protectingSql(Collection<RuledEntity> types) {
        Set<String> statements = new TreeSet<>();
        for (RuledEntity type : types) {
            String visible = visibleKeys(type.persister());
            if (visible == null) {
                continue;
            }
            for (RuledColumns group : type.groups()) {
                String key = group.table().getKeyDetails().getKeyColumns().stream()
                        .map(column -> "ruled." + column.getColumnName())
                        .collect(joining(","));
                statements.add(group.protectingSql("not exists (select 1 from (%s) visible where (%s) = (%s))"
                        .formatted(visible, rootKey(type.persister(), "visible."), key)));
                String end = endOfVersion(group);
                if (end != null) {
                    statements.add(group.protectingSql(end + " is not null"));
                }
            }
        }
        return statements;
    }

    /** A path such as {@code track.owner} is a join, which drops the rows whose track is hidden. */
    void refuseJoins(String hql, Class<?> result) {
        var query = (CriteriaQuery<?>)
                session.getFactory().getQueryEngine().getHqlTranslator().translate(hql, result);
        query.getRoots().forEach(root -> ((SqmPath<?>) root).getReusablePaths().forEach(this::refuseJoin));
    }

    private void refuseJoin(SqmPath<?> path) {
        if (path.getReusablePaths().isEmpty()) {
            return;
        }
        EntityPersister target = session.getFactory().getMappingMetamodel().findEntityDescriptor(path.getJavaType());
        if (target != null && visibleKeys(target) != null) {
            throw new IllegalArgumentException(
                    ("The condition goes through %1$s, and would pass over the rows whose %1$s is soft-deleted or restricted."
                                    + " Compare the association itself, or give no condition.")
                            .formatted(target.getMappedClass().getSimpleName()));
        }
        path.getReusablePaths().forEach(this::refuseJoin);
    }

    /**
     * Hibernate's own SQL for the keys of the rows that it loads, or null if that is all of them. No one interface of its
     * releases gives the conditions otherwise.
     */
    @SuppressWarnings("deprecation") // Hibernate 6 takes an inspector in no other form.
    private @Nullable String visibleKeys(EntityPersister entity) {
        List<String> seen = new ArrayList<>();
        StatementInspector capture = sql -> {
            seen.add(sql);
            return "select 1 where false";
        };
        String hql = "select sql('%s') from %s"
                .formatted(rootKey(entity, "").replace("'", "''"), entity.getRootEntityName());
        SessionFactory factory = session.getFactory();
        // A session from sessionWithOptions() would keep its parent's inspector.
        session.doWork(connection -> {
            try (Session probe = factory.withOptions()
                    .connection(connection)
                    .tenantIdentifier(session.getTenantIdentifierValue())
                    .statementInspector(capture)
                    .openSession()) {
                enabledFilters(probe).forEach(probe::disableFilter);
                probe.createSelectionQuery(hql, Object.class).list();
            }
        });
        return seen.get(0).contains(" where ") ? seen.get(0) : null;
    }

    static Set<String> enabledFilters(Session session) {
        return new TreeSet<>(session.unwrap(SessionImplementor.class)
                .getLoadQueryInfluencers()
                .getEnabledFilterNames());
    }

    private static String rootKey(EntityPersister entity, String prefix) {
        List<String> columns = new ArrayList<>();
        entity.getRootEntityDescriptor()
                .getIdentifierMapping()
                .forEachSelectable((index, column) -> columns.add(prefix + column.getSelectionExpression()));
        return String.join(",", columns);
    }

    /** The column that marks a past version, if the table keeps those. They have the key of a row that is visible. */
    private static @Nullable String endOfVersion(RuledColumns group) {
        TemporalMapping temporal = Version.getVersionString().matches("6\\..*|7\\.[0-3]\\..*")
                ? null
                : group.persister().getTemporalMapping();
        SelectableMapping end = temporal == null ? null : temporal.getEndingColumnMapping();
        return end != null
                        && end.getContainingTableExpression()
                                .equals(group.table().getTableName())
                ? end.getSelectionExpression()
                : null;
    }
}
