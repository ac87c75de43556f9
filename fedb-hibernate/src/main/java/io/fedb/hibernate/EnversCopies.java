package io.fedb.hibernate;

import io.fedb.hibernate.ConfidentialColumn.Need;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.hibernate.boot.Metadata;
import org.hibernate.boot.model.naming.Identifier;
import org.hibernate.boot.spi.MetadataBuildingOptions;
import org.hibernate.boot.spi.MetadataImplementor;
import org.hibernate.engine.config.spi.ConfigurationService;
import org.hibernate.mapping.Column;
import org.hibernate.mapping.Join;
import org.hibernate.mapping.PersistentClass;
import org.hibernate.mapping.Table;
import org.jspecify.annotations.Nullable;

/**
 * Finds the audit columns that Envers copies confidential ones into. Envers keeps no link from a copy to its source, so
 * they are matched by name.
 */
final class EnversCopies {
    private final Metadata metadata;
    private final MetadataBuildingOptions options;
    private final Map<String, List<Table>> entityTables = new HashMap<>();
    /** These may have any name, so they are known by their columns. */
    private final List<Table> collectionTables = new ArrayList<>();

    private final List<ConfidentialColumn> copies = new ArrayList<>();

    EnversCopies(Metadata metadata) {
        this.metadata = metadata;
        options = ((MetadataImplementor) metadata).getMetadataBuildingOptions();
        Map<String, Object> settings = options.getServiceRegistry()
                .requireService(ConfigurationService.class)
                .getSettings();
        Object prefix = settings.getOrDefault("org.hibernate.envers.audit_table_prefix", "");
        Object suffix = settings.getOrDefault("org.hibernate.envers.audit_table_suffix", "_AUD");
        Map<String, String> sources = new HashMap<>();
        for (PersistentClass entity : metadata.getEntityBindings()) {
            sources.put(prefix + entity.getEntityName() + suffix, entity.getEntityName());
        }
        for (PersistentClass entity : metadata.getEntityBindings()) {
            if (isAuditEntity(entity)) {
                String source = sources.get(entity.getEntityName());
                List<Table> tables = new ArrayList<>(entity.getTableClosure());
                entity.getJoinClosure().stream().map(Join::getTable).forEach(tables::add);
                if (source != null) {
                    entityTables.put(source, tables);
                } else {
                    collectionTables.addAll(tables);
                }
            }
        }
    }

    /** Only the root of a hierarchy records who contributed it. */
    static boolean isAuditEntity(PersistentClass entity) {
        return "envers".equals(entity.getRootClass().getContributor());
    }

    /** @param owner the entity whose tables hold the column, or null if the table is a collection's */
    void follow(Table table, Column source, @Nullable PersistentClass owner, String member) {
        for (Table audit :
                owner == null ? auditTablesOf(table) : entityTables.getOrDefault(owner.getEntityName(), List.of())) {
            copiesIn(audit, source)
                    .forEach(column -> copies.add(new ConfidentialColumn(audit, column, member, Need.ALWAYS)));
        }
    }

    /** Those that have the collection's join columns. Its elements may be audited only in part. */
    private List<Table> auditTablesOf(Table table) {
        List<Column> key = metadata.getCollectionBindings().stream()
                .filter(collection -> table.equals(collection.getCollectionTable()))
                .flatMap(collection -> collection.getKey().getColumns().stream())
                .toList();
        return collectionTables.stream()
                .filter(audit ->
                        key.stream().noneMatch(column -> copiesIn(audit, column).isEmpty()))
                .toList();
    }

    private List<Column> copiesIn(Table audit, Column source) {
        // Envers passes the source's physical name through the naming strategy again.
        Identifier name = options.getPhysicalNamingStrategy()
                .toPhysicalColumnName(
                        metadata.getDatabase().toIdentifier(source.getQuotedName()),
                        metadata.getDatabase().getJdbcEnvironment());
        return audit.getColumns().stream()
                .filter(column -> column.getName().equalsIgnoreCase(name.getText())
                        || column.getName().equalsIgnoreCase(source.getName()))
                .toList();
    }

    List<ConfidentialColumn> copies() {
        return copies;
    }
}
