package io.fedb.hibernate;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.hibernate.boot.Metadata;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.mapping.Collection;
import org.hibernate.mapping.Column;
import org.hibernate.mapping.PersistentClass;
import org.hibernate.mapping.Property;
import org.hibernate.mapping.Selectable;
import org.hibernate.mapping.Table;
import org.hibernate.mapping.Value;
import org.hibernate.type.EntityType;

/** Hibernate's shared caches hold plaintext, perhaps on a disk or another host, so the application must ask for that. */
final class CacheCheck {
    static final String ENTITIES = "fedb.cached_entities";
    static final String QUERIES = "fedb.cached_queries";

    private final IdentityHashMap<Value, String> confidential = new IdentityHashMap<>();
    /** Table and column, in lower case, of all that is confidential or is about to be. */
    private final Set<List<String>> names = new HashSet<>();

    private final Metadata metadata;
    private final List<String> allowed;
    /** The attributes that each entity would put in a cache unasked. */
    private final Map<String, Set<String>> exposed = new TreeMap<>();

    private CacheCheck(CatalogComparison comparison, Metadata metadata, List<String> allowed) {
        for (ConfidentialColumn column : comparison.columns()) {
            confidential.put(column.column().getValue(), column.member());
            names.add(List.of(
                    lower(column.table().getName()), lower(column.column().getName())));
        }
        comparison.catalog().forEach(column -> names.add(List.of(lower(column.table()), lower(column.column()))));
        this.metadata = metadata;
        this.allowed = allowed;
    }

    static boolean anyCacheIsOn(SessionFactoryImplementor factory) {
        return factory.getSessionFactoryOptions().isSecondLevelCacheEnabled()
                || factory.getSessionFactoryOptions().isQueryCacheEnabled();
    }

    /** @throws ConfidentialityException if a cache could hold one of the columns, and no setting allows it */
    static void run(CatalogComparison comparison, Metadata metadata, SessionFactoryImplementor factory) {
        CacheCheck check = new CacheCheck(comparison, metadata, words(factory, ENTITIES));
        if (factory.getSessionFactoryOptions().isSecondLevelCacheEnabled()) {
            metadata.getEntityBindings().forEach(check::visitEntity);
            metadata.getCollectionBindings().forEach(check::visitCollection);
        }
        check.report(factory.getSessionFactoryOptions().isQueryCacheEnabled()
                && !check.names.isEmpty()
                && !Boolean.parseBoolean(String.join(",", words(factory, QUERIES))));
    }

    private void visitEntity(PersistentClass entity) {
        if (entity.getCacheConcurrencyStrategy() == null) {
            return;
        }
        for (Property property : entity.getPropertyClosure()) {
            if (entity.isCached() || (property.isNaturalIdentifier() && entity.getNaturalIdCacheRegionName() != null)) {
                visit(entity, property.getValue());
            }
        }
        if (entity.isCached()) {
            visit(entity, entity.getIdentifier());
        }
    }

    private void visitCollection(Collection collection) {
        if (collection.getCacheConcurrencyStrategy() == null) {
            return;
        }
        if (!collection.isOneToMany()) {
            visit(collection.getOwner(), collection.getElement());
        }
        if (collection instanceof org.hibernate.mapping.Map map) {
            visit(collection.getOwner(), keyOf(map));
        }
    }

    /** With {@code @MapKey}, the cache gets an attribute of the entities that the map holds. */
    private Value keyOf(org.hibernate.mapping.Map map) {
        if (map.getMapKeyPropertyName() != null && map.getElement().getType() instanceof EntityType element) {
            return metadata.getEntityBinding(element.getAssociatedEntityName())
                    .getRecursiveProperty(map.getMapKeyPropertyName())
                    .getValue();
        }
        return map.getIndex();
    }

    private void visit(PersistentClass entity, Value value) {
        if (isAllowed(entity)) {
            return;
        }
        ConfidentialMapping.storedColumns(value)
                .map(Column::getValue)
                .map(confidential::get)
                .filter(Objects::nonNull)
                .forEach(member -> expose(entity, member));
        Table table = value.getTable();
        for (Selectable selectable : value.getSelectables()) {
            if (selectable.isFormula() || table.isSubselect()) {
                visitSql(
                        entity,
                        selectable.getText() + " " + (table.isSubselect() ? table.getSubselect() : table.getName()));
            }
        }
    }

    /** The application's own SQL is taken to give away any confidential column that it names together with its table. */
    private void visitSql(PersistentClass entity, String sql) {
        String text = lower(sql);
        for (List<String> name : names) {
            if (name.stream()
                    .allMatch(part -> Pattern.compile("(?U)(?<!\\w)" + Pattern.quote(part) + "(?!\\w)")
                            .matcher(text)
                            .find())) {
                expose(entity, "SQL that reads " + String.join(".", name));
            }
        }
    }

    private void expose(PersistentClass entity, String what) {
        exposed.computeIfAbsent(entity.getJpaEntityName(), name -> new TreeSet<>())
                .add(what);
    }

    private static String lower(String text) {
        return text.toLowerCase(Locale.ROOT);
    }

    private boolean isAllowed(PersistentClass entity) {
        return allowed.contains(entity.getJpaEntityName()) || allowed.contains(entity.getEntityName());
    }

    private void report(boolean queriesExposed) {
        List<String> problems = new ArrayList<>();
        List<String> settings = new ArrayList<>();
        exposed.forEach((entity, members) ->
                problems.add("the second-level cache of " + entity + ": " + String.join(", ", members)));
        if (!exposed.isEmpty()) {
            settings.add(ENTITIES + "="
                    + Stream.concat(allowed.stream(), exposed.keySet().stream()).collect(joining(",")));
        }
        if (queriesExposed) {
            problems.add("the query cache: the parameters and results of any query that is marked cacheable");
            settings.add(QUERIES + "=true");
        }
        if (!problems.isEmpty()) {
            throw new ConfidentialityException(
                    ConfidentialityException.list("These caches would hold confidential values in clear:", problems),
                    ConfidentialityException.list(
                            "Stop caching them. Or, if the cache is as trusted as the application, give Hibernate these"
                                    + " settings (in Spring Boot, under spring.jpa.properties):",
                            settings),
                    null);
        }
    }

    private static List<String> words(SessionFactoryImplementor factory, String setting) {
        return Stream.of(String.valueOf(factory.getProperties().getOrDefault(setting, ""))
                        .split("[,\\s]+"))
                .filter(word -> !word.isEmpty())
                .toList();
    }
}
