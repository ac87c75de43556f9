package io.fedb.hibernate;

import io.fedb.hibernate.ConfidentialColumn.Need;
import java.lang.reflect.Member;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.hibernate.boot.Metadata;
import org.hibernate.boot.registry.classloading.spi.ClassLoaderService;
import org.hibernate.mapping.Any;
import org.hibernate.mapping.BasicValue;
import org.hibernate.mapping.Collection;
import org.hibernate.mapping.Column;
import org.hibernate.mapping.Component;
import org.hibernate.mapping.PersistentClass;
import org.hibernate.mapping.Property;
import org.hibernate.mapping.Table;
import org.hibernate.mapping.ToOne;
import org.hibernate.mapping.Value;
import org.jspecify.annotations.Nullable;

/** Follows each {@link Confidential} annotation through Hibernate's mapping, to its columns or to a refusal. */
final class ConfidentialMapping {
    private final Metadata metadata;
    /**
     * The annotated member behind each confidential column. A column is known by its value, which its copies share: those
     * in the tables of table-per-class subclasses, and in Hibernate's own audit and history tables.
     */
    private final IdentityHashMap<Value, String> confidential = new IdentityHashMap<>();
    /** Why PostgreSQL or Hibernate needs a column to stay plain. */
    private final IdentityHashMap<Value, String> plain = new IdentityHashMap<>();
    /** A name for each column that is confidential in the database, whether or not it is annotated. */
    private final IdentityHashMap<Value, String> stored = new IdentityHashMap<>();

    private final BiPredicate<Table, Column> isStored;
    private final EnversCopies envers;
    private final RuleMapping rules = new RuleMapping();
    private final Set<String> refusals = new TreeSet<>();

    private ConfidentialMapping(Metadata metadata, BiPredicate<Table, Column> isStored) {
        this.metadata = metadata;
        this.isStored = isStored;
        envers = new EnversCopies(metadata);
    }

    /** @throws ConfidentialityException if any annotation cannot be honoured */
    static List<ConfidentialColumn> columnsOf(Metadata metadata) {
        return columnsOf(metadata, (table, column) -> false);
    }

    /**
     * Also gives the columns that are confidential without an annotation, and their audit copies.
     *
     * @param isStored whether a column is confidential in the database
     */
    static List<ConfidentialColumn> columnsOf(Metadata metadata, BiPredicate<Table, Column> isStored) {
        return new ConfidentialMapping(metadata, isStored).columns();
    }

    static List<RuleMapping.Entry> rulesOf(Metadata metadata) {
        ConfidentialMapping mapping = new ConfidentialMapping(metadata, (table, column) -> false);
        mapping.visitAll();
        return mapping.rules.entries();
    }

    /** A value's columns as their table has them, which is once however many attributes map one. */
    static Stream<Column> storedColumns(Value value) {
        return value.getSelectables().stream()
                .filter(Column.class::isInstance)
                .map(Column.class::cast)
                .map(column -> Objects.requireNonNullElse(value.getTable().getColumn(column), column));
    }

    /** Asks a copy, since Hibernate 6 would go on to use a cached answer in its casts. */
    static String sqlType(Column column, Metadata metadata) {
        return column.clone().getSqlType(metadata);
    }

    private void visitAll() {
        for (Table table : metadata.collectTableMappings()) {
            for (Column column : table.getColumns()) {
                if (isStored.test(table, column)) {
                    stored.put(
                            column.getValue(), "the confidential column " + table.getName() + "." + column.getName());
                }
            }
        }
        metadata.getEntityBindings().forEach(this::visitEntity);
        envers.copies().forEach(copy -> confidential.putIfAbsent(copy.column().getValue(), copy.member()));
        confidential.forEach((value, member) -> {
            if (plain.containsKey(value)) {
                refuse(member, "its column " + plain.get(value));
            }
        });
        rules.forEachRefusal(this::refuse);
        if (!refusals.isEmpty()) {
            throw new ConfidentialityException(
                    ConfidentialityException.list("These @Confidential attributes cannot be protected:", refusals),
                    "Map each as a basic attribute in a column of its own, or remove its annotation or its rule.",
                    null);
        }
    }

    private List<ConfidentialColumn> columns() {
        visitAll();
        IdentityHashMap<Value, Need> ruled = new IdentityHashMap<>();
        rules.entries().forEach(entry -> ruled.put(entry.column().getValue(), Need.OPTIONAL));
        List<ConfidentialColumn> columns = new ArrayList<>();
        for (Table table : metadata.collectTableMappings()) {
            for (Column column : table.getColumns()) {
                String member = confidential.get(column.getValue());
                Need need = member == null ? Need.EITHER : ruled.getOrDefault(column.getValue(), Need.ALWAYS);
                if (member == null && isStored.test(table, column)) {
                    member = stored.get(column.getValue());
                }
                if (member != null && table.isPhysicalTable()) {
                    columns.add(new ConfidentialColumn(table, column, member, need));
                }
            }
        }
        return columns;
    }

    private void visitEntity(PersistentClass entity) {
        List<Property> properties = new ArrayList<>(entity.getPropertyClosure());
        if (entity.hasIdentifierProperty()) {
            properties.add(entity.getIdentifierProperty());
        } else if (entity.getIdentifier() instanceof Component composite) {
            Component mapper = entity.getIdentifierMapper();
            properties.addAll((mapper != null ? mapper : composite).getProperties());
            AnnotatedMembers.of(classOf(composite)).forEach(member -> refuse(member, "it is part of an identifier"));
        }
        // The key of a collection's audit table takes in the element, and nothing refers to it.
        if (!EnversCopies.isAuditEntity(entity)) {
            keepPlain(entity.getIdentifier(), "is part of an identifier");
        }
        keepPlain(entity.getDiscriminator(), "is a discriminator");
        if (entity.isVersioned()) {
            keepPlain(entity.getVersion().getValue(), "is a @Version");
        }
        visitProperties(properties, AnnotatedMembers.of(entity.getMappedClass()), entity, null);
    }

    /** @param owner the entity whose tables hold the properties, or null inside a collection */
    private void visitProperties(
            List<Property> properties,
            Set<Member> annotated,
            @Nullable PersistentClass owner,
            @Nullable Annotations outer) {
        Map<String, Annotations> members = new HashMap<>();
        for (Member member : annotated) {
            properties.stream()
                    .map(Property::getName)
                    .filter(name -> AnnotatedMembers.declares(member, name))
                    .findFirst()
                    .ifPresentOrElse(
                            name -> members.merge(name, Annotations.on(member).and(outer), Annotations::and),
                            () -> refuse(member, "it is not a persistent attribute"));
        }
        for (Property property : properties) {
            if (!property.isSynthetic()) {
                visit(property.getValue(), owner, members.getOrDefault(property.getName(), outer));
            }
        }
    }

    /** @param annotations those that cover the value, if any */
    private void visit(Value value, @Nullable PersistentClass owner, @Nullable Annotations annotations) {
        if (value instanceof Component component) {
            visitProperties(component.getProperties(), annotatedMembers(component), owner, annotations);
            if (component.isPolymorphic()) {
                visit(component.getDiscriminator(), owner, annotations);
            }
        } else if (value instanceof Collection collection) {
            keepPlain(collection.getKey(), "is a join column");
            keepReferencePlain(collection.getOwner(), collection.getReferencedPropertyName());
            visit(collection.getElement(), null, annotations);
            if (collection instanceof org.hibernate.mapping.Map map) {
                visit(map.getIndex(), null, annotations);
            }
        } else if (value instanceof BasicValue basic) {
            visitBasic(basic, owner, annotations);
        } else {
            if (annotations != null) {
                refuse(annotations.member(), "it is or holds an association");
            }
            if (value instanceof ToOne toOne) {
                keepReferencePlain(
                        metadata.getEntityBinding(toOne.getReferencedEntityName()), toOne.getReferencedPropertyName());
            }
            if (value instanceof ToOne || value instanceof Any) {
                keepPlain(value, "is a join column");
            }
        }
    }

    private void visitBasic(BasicValue value, @Nullable PersistentClass owner, @Nullable Annotations annotations) {
        if (annotations == null) {
            AnnotatedMembers.within(value.resolve().getDomainJavaType().getJavaType())
                    .forEach(
                            inner -> refuse(inner, "its object is stored whole; annotate the attribute that holds it"));
            storedColumns(value).forEach(column -> {
                String name = stored.get(column.getValue());
                if (name != null) {
                    envers.follow(value.getTable(), column, owner, name);
                }
            });
        } else if (value.hasFormula()) {
            refuse(annotations.member(), "it is a formula");
        } else if (value.resolve().getJdbcType().isLob()) {
            refuse(
                    annotations.member(),
                    "it would be a large object; put @Lob and @Confidential on the same field or getter");
        } else if (value.getTable().isSubselect()) {
            refuse(annotations.member(), "its entity is a @Subselect");
        } else {
            value.getColumns().forEach(column -> protect(value.getTable(), column, owner, annotations));
        }
    }

    private void protect(Table table, Column mapped, @Nullable PersistentClass owner, Annotations annotations) {
        Column column = table.getColumn(mapped);
        if (column == null) {
            refuse(annotations.member(), "it is inside a JSON, XML or struct column");
        } else if (!ColumnDefinition.isStorable(sqlType(column, metadata))) {
            refuse(annotations.member(), "FEDB does not store the type " + sqlType(column, metadata));
        } else if (owner == null && annotations.allowPublic()) {
            refuse(annotations.member(), "a rule cannot decide on the elements of a collection; make them entities");
        } else {
            confidential.put(column.getValue(), annotations.member());
            envers.follow(table, column, owner, annotations.member());
            if (owner != null) {
                rules.add(owner, column, annotations);
            }
        }
    }

    /** A join column would hold a plain copy of the attribute that it refers to. */
    private void keepReferencePlain(@Nullable PersistentClass entity, @Nullable String property) {
        if (entity != null && property != null) {
            keepPlain(entity.getReferencedProperty(property).getValue(), "is the target of a join column");
        }
    }

    private void keepPlain(@Nullable Value value, String reason) {
        if (value != null) {
            storedColumns(value).forEach(column -> plain.putIfAbsent(column.getValue(), reason));
        }
    }

    private static Set<Member> annotatedMembers(Component component) {
        Set<Member> members = AnnotatedMembers.of(classOf(component));
        if (component.isPolymorphic()) {
            ClassLoaderService classes = component.getServiceRegistry().requireService(ClassLoaderService.class);
            for (String subclass : component.getDiscriminatorValues().values()) {
                members.addAll(AnnotatedMembers.of(classes.classForName(subclass)));
            }
        }
        return members;
    }

    private static @Nullable Class<?> classOf(Component component) {
        return component.isDynamic() || component.getComponentClassName() == null
                ? null
                : component.getComponentClass();
    }

    private void refuse(Member member, String reason) {
        refuse(AnnotatedMembers.name(member), reason);
    }

    private void refuse(String member, String reason) {
        refusals.add(member + ": " + reason);
    }
}
