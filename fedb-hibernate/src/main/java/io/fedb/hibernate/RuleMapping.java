package io.fedb.hibernate;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.hibernate.mapping.Column;
import org.hibernate.mapping.PersistentClass;
import org.jspecify.annotations.Nullable;

/** Which columns of each entity a {@link ConfidentialityRule} decides on, and where it cannot. */
final class RuleMapping {
    /** A column of one entity that may be public. Another entity may map the same column under other rules, or none. */
    record Entry(PersistentClass entity, Column column, Annotations annotations) {}

    private final Map<String, IdentityHashMap<Column, Entry>> entities = new HashMap<>();

    void add(PersistentClass entity, Column column, Annotations annotations) {
        IdentityHashMap<Column, Entry> columns =
                entities.computeIfAbsent(entity.getEntityName(), name -> new IdentityHashMap<>());
        Entry earlier = columns.get(column);
        columns.put(
                column,
                new Entry(entity, column, earlier == null ? annotations : annotations.and(earlier.annotations())));
    }

    List<Entry> entries() {
        return entities.values().stream()
                .flatMap(columns -> columns.values().stream())
                .filter(entry -> entry.annotations().allowPublic())
                .toList();
    }

    /** Gives the member and the reason of each rule that cannot be followed. */
    void forEachRefusal(BiConsumer<String, String> refuse) {
        for (Entry entry : entries()) {
            PersistentClass entity = entry.entity();
            String member = entry.annotations().member();
            if (!entry.column().getWriteExpr().equals("?")) {
                refuse.accept(member, "a rule cannot decide on a column that a @ColumnTransformer writes");
            }
            if (hasCustomWrites(entity)) {
                refuse.accept(member, "a rule cannot decide for an entity with @SQLInsert or @SQLUpdate");
            }
            for (Class<?> rule : entry.annotations().rules()) {
                Class<?> accepted = entityTypeOf(rule);
                if (!Boolean.TRUE.equals(entity.isAbstract()) && !accepted.isAssignableFrom(entity.getMappedClass())) {
                    refuse.accept(
                            member,
                            "its rule %s takes a %s, but would be given the entity %s"
                                    .formatted(
                                            rule.getSimpleName(),
                                            accepted.getSimpleName(),
                                            entity.getMappedClass().getSimpleName()));
                }
            }
        }
    }

    private static boolean hasCustomWrites(@Nullable PersistentClass entity) {
        return entity != null
                && (entity.getCustomSQLInsert() != null
                        || entity.getCustomSQLUpdate() != null
                        || entity.getJoins().stream()
                                .anyMatch(
                                        join -> join.getCustomSQLInsert() != null || join.getCustomSQLUpdate() != null)
                        || hasCustomWrites(entity.getSuperclass()));
    }

    /** The {@code E} of the class's {@code ConfidentialityRule<E>}. */
    private static Class<?> entityTypeOf(Class<?> rule) {
        Map<Type, Type> arguments = new HashMap<>();
        collectArguments(rule, arguments);
        Type type = ConfidentialityRule.class.getTypeParameters()[0];
        while (type instanceof TypeVariable<?> variable) {
            type = arguments.getOrDefault(variable, variable.getBounds()[0]);
        }
        return (Class<?>) (type instanceof ParameterizedType generic ? generic.getRawType() : type);
    }

    private static void collectArguments(@Nullable Type type, Map<Type, Type> arguments) {
        if (type instanceof ParameterizedType generic) {
            Type[] variables = ((Class<?>) generic.getRawType()).getTypeParameters();
            for (int i = 0; i < variables.length; i++) {
                arguments.put(variables[i], generic.getActualTypeArguments()[i]);
            }
            collectArguments(generic.getRawType(), arguments);
        } else if (type instanceof Class<?> plain) {
            collectArguments(plain.getGenericSuperclass(), arguments);
            for (Type implemented : plain.getGenericInterfaces()) {
                collectArguments(implemented, arguments);
            }
        }
    }
}
