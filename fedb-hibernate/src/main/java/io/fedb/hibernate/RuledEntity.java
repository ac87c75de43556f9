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
import org.hibernate.mapping.Property;
import org.hibernate.metamodel.mapping.AttributeMapping;
import org.hibernate.metamodel.mapping.TableDetails;
import org.hibernate.persister.entity.AbstractEntityPersister;
import org.hibernate.sql.model.MutationOperationGroup;

/** An entity's rules and their columns, as a running session factory has them. */
final class RuledEntity {
    private final AbstractEntityPersister persister;
    private final List<RuledColumns> groups = new ArrayList<>();
    private final Set<RuleBean> rules = new HashSet<>();
    /** Weak, since a dynamic insert or update has statements of its own each time. */
    private final Map<MutationOperationGroup, FlaggedStatements> flagged =
            Collections.synchronizedMap(new WeakHashMap<>());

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
    }

    AbstractEntityPersister persister() {
        return persister;
    }

    Set<RuleBean> rules() {
        return rules;
    }

    /** Asks each rule once. */
    List<RuledColumns> confidentialIn(Object entity) {
        List<RuleBean> protecting =
                rules.stream().filter(rule -> rule.get().isConfidential(entity)).toList();
        return groups.stream()
                .filter(group -> !Collections.disjoint(group.rules(), protecting))
                .toList();
    }

    FlaggedStatements flag(MutationOperationGroup statements) {
        return flagged.computeIfAbsent(statements, unused -> FlaggedStatements.of(statements, groups));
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
