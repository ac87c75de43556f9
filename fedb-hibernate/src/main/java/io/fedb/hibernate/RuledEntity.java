package io.fedb.hibernate;

import io.fedb.hibernate.RuledColumns.Mapped;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.hibernate.FlushMode;
import org.hibernate.Session;
import org.hibernate.engine.OptimisticLockStyle;
import org.hibernate.engine.spi.SharedSessionContractImplementor;
import org.hibernate.mapping.Property;
import org.hibernate.metamodel.mapping.AttributeMapping;
import org.hibernate.metamodel.mapping.AttributeMetadata;
import org.hibernate.metamodel.mapping.SingularAttributeMapping;
import org.hibernate.metamodel.mapping.TableDetails;
import org.hibernate.persister.entity.AbstractEntityPersister;
import org.hibernate.sql.model.MutationOperationGroup;

/** An entity's rules and their columns, as a running session factory has them. */
final class RuledEntity {
    private final AbstractEntityPersister persister;
    private final List<RuledColumns> groups = new ArrayList<>();
    private final Set<RuleBean> rules = new HashSet<>();
    /** The columns that another transaction can change without failing an update that leaves them out. */
    private final List<Unlocked> unlocked = new ArrayList<>();
    /** Weak, since a dynamic insert or update has statements of its own each time. */
    private final Map<MutationOperationGroup, FlaggedStatements> flagged =
            Collections.synchronizedMap(new WeakHashMap<>());

    private record Unlocked(String table, String column) {}

    RuledEntity(
            AbstractEntityPersister persister, List<RuleMapping.Entry> entries, Function<Class<?>, RuleBean> beans) {
        this.persister = persister;
        Map<String, TableDetails> tables = new HashMap<>();
        persister.forEachMutableTable(table -> tables.put(table.getTableName(), table));
        for (RuleMapping.Entry entry : entries.stream()
                .sorted(Comparator.comparing(each -> each.column().getName()))
                .toList()) {
            Set<RuleBean> deciding =
                    entry.annotations().rules().stream().map(beans).collect(Collectors.toSet());
            rules.addAll(deciding);
            Mapped column = mappingOf(entry);
            TableDetails table = tables.get(persister.physicalTableNameForMutation(column.column()));
            if (table != null) {
                groupOf(table, deciding).columns().add(column);
            }
        }
        findUnlocked(tables.size());
    }

    AbstractEntityPersister persister() {
        return persister;
    }

    Set<RuleBean> rules() {
        return rules;
    }

    List<RuledColumns> groups() {
        return groups;
    }

    /** Asks each rule once. */
    List<RuledColumns> confidentialIn(Object entity) {
        List<RuleBean> protecting = new ArrayList<>();
        for (RuleBean rule : rules) {
            if (rule.get().isConfidential(entity)) {
                protecting.add(rule);
            }
        }
        List<RuledColumns> confidential = new ArrayList<>();
        for (RuledColumns group : groups) {
            if (!Collections.disjoint(group.rules(), protecting)) {
                confidential.add(group);
            }
        }
        return confidential;
    }

    /**
     * Asks in the middle of a flush, so a rule's query must not start another. If a rule throws, the rest of the flush is lost,
     * and Hibernate would often let the part before it commit.
     */
    List<RuledColumns> confidentialInWrite(Object entity, SharedSessionContractImplementor session) {
        FlushMode mode = session.getHibernateFlushMode();
        setFlushMode(session, FlushMode.MANUAL);
        boolean answered = false;
        try {
            List<RuledColumns> confidential = confidentialIn(entity);
            answered = true;
            return confidential;
        } finally {
            setFlushMode(session, mode);
            if (!answered && session.isTransactionInProgress()) {
                session.markForRollbackOnly();
            }
        }
    }

    /**
     * Whether the stored row will be the entity that the rules have seen. If not, another transaction may have changed a column
     * that they read.
     */
    boolean isUpdatedWhole(HeldBindings update) {
        return unlocked.stream().allMatch(each -> update.assignment(each.table(), each.column()) != null);
    }

    FlaggedStatements flag(MutationOperationGroup statements) {
        return flagged.computeIfAbsent(statements, unused -> FlaggedStatements.of(statements, groups));
    }

    private static void setFlushMode(SharedSessionContractImplementor session, FlushMode mode) {
        if (session instanceof Session stateful) {
            stateful.setHibernateFlushMode(mode);
        }
    }

    private void findUnlocked(int tables) {
        OptimisticLockStyle style = persister.optimisticLockStyle();
        // ALL compares only the tables that an update changes.
        boolean locks = style == OptimisticLockStyle.VERSION
                ? persister.isVersioned()
                : style == OptimisticLockStyle.ALL && tables == 1;
        persister.forEachAttributeMapping(attribute -> {
            AttributeMetadata metadata = attribute.getAttributeMetadata();
            if (attribute instanceof SingularAttributeMapping
                    && attribute.getGenerator() == null
                    && metadata.isUpdatable()
                    && !(locks && metadata.isIncludedInOptimisticLocking())) {
                attribute.forEachSelectable((index, column) -> {
                    if (column.isUpdateable() && !column.isFormula()) {
                        unlocked.add(new Unlocked(
                                persister.physicalTableNameForMutation(column), column.getSelectionExpression()));
                    }
                });
            }
        });
    }

    private Mapped mappingOf(RuleMapping.Entry entry) {
        String name =
                entry.column().getText(persister.getFactory().getJdbcServices().getDialect());
        List<Mapped> mappings = new ArrayList<>();
        for (Property property : entry.entity().getPropertyClosure()) {
            if (!property.isSynthetic()
                    && ConfidentialMapping.storedColumns(property.getValue())
                            .anyMatch(column ->
                                    column.getValue() == entry.column().getValue())) {
                AttributeMapping attribute = persister.findAttributeMapping(property.getName());
                attribute.forEachSelectable((index, column) -> {
                    if (column.getSelectionExpression().equals(name)) {
                        mappings.add(new Mapped(attribute, column));
                    }
                });
            }
        }
        // Of several attributes that map one column, the one that writes it counts.
        return Collections.max(
                mappings,
                Comparator.comparing(mapped ->
                        mapped.column().isInsertable() || mapped.column().isUpdateable()));
    }

    private RuledColumns groupOf(TableDetails table, Set<RuleBean> deciding) {
        for (RuledColumns group : groups) {
            if (group.table().equals(table) && group.rules().equals(deciding)) {
                return group;
            }
        }
        RuledColumns group = new RuledColumns(persister, table, deciding, new ArrayList<>());
        groups.add(group);
        return group;
    }
}
