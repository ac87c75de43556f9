package io.fedb.hibernate;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.hibernate.Session;
import org.hibernate.SessionFactory;
import org.hibernate.Version;
import org.hibernate.engine.spi.SessionImplementor;
import org.hibernate.metamodel.mapping.SelectableMapping;
import org.hibernate.metamodel.mapping.TemporalMapping;
import org.hibernate.persister.entity.AbstractEntityPersister;
import org.hibernate.persister.entity.EntityPersister;
import org.hibernate.query.SelectionQuery;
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

    /** A path such as {@code track.owner} is a join, which drops the rows whose track is hidden. So does a subquery. */
    void refuseJoins(Class<?> entity, String where, List<Object> parameters) {
        String without = render("1", "from " + entity.getName(), List.of());
        String with = render("1", "from " + entity.getName() + " where " + where, parameters);
        session.getFactory().getMappingMetamodel().forEachEntityDescriptor(other -> {
            Pattern use =
                    Pattern.compile("[ (]" + Pattern.quote(((AbstractEntityPersister) other).getTableName()) + " ");
            if (use.matcher(with).results().count()
                            > use.matcher(without).results().count()
                    && visibleKeys(other) != null) {
                throw new IllegalArgumentException(
                        ("The condition goes through %1$s, and would pass over the rows whose %1$s is soft-deleted or"
                                        + " restricted. Compare fk(association) with identifiers, or give no condition.")
                                .formatted(other.getRootEntityDescriptor()
                                        .getEntityPersister()
                                        .getMappedClass()
                                        .getSimpleName()));
            }
        });
    }

    /** SQL for the keys of the rows that Hibernate loads, or null if that is all of them. */
    private @Nullable String visibleKeys(EntityPersister entity) {
        String sql = render(rootKey(entity, ""), "from " + entity.getRootEntityName(), List.of());
        return sql.contains(" where ") ? sql : null;
    }

    /**
     * Hibernate's SQL for a query, without filters. Its releases have no other common way to tell what they leave out.
     *
     * @param columns SQL for the select list
     * @param from the rest, in HQL
     */
    @SuppressWarnings("deprecation") // Hibernate 6 takes an inspector in no other form.
    private String render(String columns, String from, List<Object> parameters) {
        String hql = "select sql('%s') %s".formatted(columns.replace("'", "''"), from);
        List<String> seen = new ArrayList<>();
        StatementInspector capture = sql -> {
            seen.add(sql);
            return sql + " limit 0";
        };
        SessionFactory factory = session.getFactory();
        // A session from sessionWithOptions() would keep its parent's inspector.
        session.doWork(connection -> {
            try (Session probe = factory.withOptions()
                    .connection(connection)
                    .tenantIdentifier(session.getTenantIdentifierValue())
                    .statementInspector(capture)
                    .openSession()) {
                enabledFilters(probe).forEach(probe::disableFilter);
                query(probe, hql, parameters).list();
            }
        });
        return seen.get(seen.size() - 1);
    }

    static SelectionQuery<Object> query(Session session, String hql, List<Object> parameters) {
        SelectionQuery<Object> query = session.createSelectionQuery(hql, Object.class);
        for (int i = 0; i < parameters.size(); i++) {
            query.setParameter(i + 1, parameters.get(i));
        }
        return query;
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
