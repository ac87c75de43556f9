package io.fedb.hibernate;

import static java.util.stream.Collectors.groupingBy;

import jakarta.persistence.EntityManagerFactory;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.hibernate.Version;
import org.hibernate.boot.Metadata;
import org.hibernate.boot.registry.StandardServiceInitiator;
import org.hibernate.boot.registry.StandardServiceRegistryBuilder;
import org.hibernate.engine.jdbc.mutation.MutationExecutor;
import org.hibernate.engine.jdbc.mutation.internal.MutationExecutorServiceInitiator;
import org.hibernate.engine.jdbc.mutation.internal.StandardMutationExecutorService;
import org.hibernate.engine.jdbc.mutation.spi.BatchKeyAccess;
import org.hibernate.engine.jdbc.mutation.spi.MutationExecutorService;
import org.hibernate.engine.spi.SessionFactoryImplementor;
import org.hibernate.engine.spi.SharedSessionContractImplementor;
import org.hibernate.persister.entity.AbstractEntityPersister;
import org.hibernate.resource.beans.spi.ManagedBeanRegistry;
import org.hibernate.service.spi.ServiceContributor;
import org.hibernate.service.spi.ServiceRegistryImplementor;
import org.hibernate.sql.model.MutationOperationGroup;
import org.hibernate.sql.model.MutationType;

/**
 * Gives the inserts and updates of entities that have a {@link ConfidentialityRule} to {@link RuledWrite}. Hibernate's
 * mapping is left as it is, so a write that does not pass here is confidential.
 */
public final class RuleService implements MutationExecutorService {
    private static final long serialVersionUID = 1;

    private final MutationExecutorService standard;
    /** By persister, since session factories can share a service. */
    private final transient Map<Object, RuledEntity> entities = new ConcurrentHashMap<>();

    private RuleService(MutationExecutorService standard) {
        this.standard = standard;
    }

    /** Puts this around Hibernate's service, unless the application has its own. */
    public static final class Installer
            implements ServiceContributor, StandardServiceInitiator<MutationExecutorService> {
        @Override
        public void contribute(StandardServiceRegistryBuilder registry) {
            registry.addInitiator(this);
        }

        @Override
        public Class<MutationExecutorService> getServiceInitiated() {
            return MutationExecutorService.class;
        }

        @Override
        public MutationExecutorService initiateService(
                Map<String, Object> settings, ServiceRegistryImplementor services) {
            MutationExecutorService chosen =
                    MutationExecutorServiceInitiator.INSTANCE.initiateService(settings, services);
            return chosen.getClass() == StandardMutationExecutorService.class ? new RuleService(chosen) : chosen;
        }
    }

    /**
     * Gets a factory's rules from its bean container now, which would otherwise wait for their first use.
     *
     * @param check is first given each class that the annotations name
     * @throws ConfidentialityException if one cannot be created
     */
    public static void loadRules(EntityManagerFactory factory, Consumer<Class<?>> check) {
        for (RuledEntity entity : entitiesOf(factory.unwrap(SessionFactoryImplementor.class))) {
            for (RuleBean rule : entity.rules()) {
                check.accept(rule.type());
                rule.get();
            }
        }
    }

    /** Returns what to run when the factory closes. */
    static Runnable start(Metadata metadata, SessionFactoryImplementor factory) {
        List<RuleMapping.Entry> entries = ConfidentialMapping.rulesOf(metadata);
        if (entries.isEmpty()) {
            return () -> {};
        }
        requireKnownRelease(Version.getVersionString());
        if (!(serviceOf(factory) instanceof RuleService service)) {
            throw new ConfidentialityException(
                    "The rule of " + entries.get(0).annotations().member()
                            + " would never be asked, since the application has its own MutationExecutorService.",
                    "Remove the setting " + MutationExecutorServiceInitiator.EXECUTOR_KEY + ", or the rule.",
                    null);
        }
        ManagedBeanRegistry registry = factory.getServiceRegistry().requireService(ManagedBeanRegistry.class);
        Map<Class<?>, RuleBean> beans = new HashMap<>();
        entries.stream()
                .collect(groupingBy(entry -> entry.entity().getEntityName()))
                .forEach((name, columns) -> {
                    var persister = (AbstractEntityPersister)
                            factory.getMappingMetamodel().getEntityDescriptor(name);
                    if (!persister.isAbstract()) {
                        service.entities.put(
                                persister,
                                new RuledEntity(
                                        persister,
                                        columns,
                                        type -> beans.computeIfAbsent(type, unused -> new RuleBean(type, registry))));
                    }
                });
        List<RuledEntity> started = entitiesOf(factory);
        CollectionChanges.listen(factory, service.entities);
        return () -> service.entities.values().removeAll(started);
    }

    /** Another release may write past this service, and an update would then leave a value public that it should protect. */
    static void requireKnownRelease(String version) {
        if (!version.matches("(6\\.6|7\\.[0-4])\\..*")) {
            throw new ConfidentialityException(
                    "The rules of @Confidential work with Hibernate 6.6 to 7.4, and this is " + version + ".",
                    "Use one of those releases, or @Confidential without a rule.",
                    null);
        }
    }

    static List<RuledEntity> entitiesOf(SessionFactoryImplementor factory) {
        return serviceOf(factory) instanceof RuleService service
                ? service.entities.values().stream()
                        .filter(entity ->
                                entity.persister().getFactory().getUuid().equals(factory.getUuid()))
                        .toList()
                : List.of();
    }

    private static MutationExecutorService serviceOf(SessionFactoryImplementor factory) {
        return factory.getServiceRegistry().requireService(MutationExecutorService.class);
    }

    @Override
    public MutationExecutor createExecutor(
            BatchKeyAccess batch, MutationOperationGroup statements, SharedSessionContractImplementor session) {
        RuledEntity entity = entities.get(statements.getMutationTarget());
        if (entity == null
                || statements.getMutationType() == MutationType.DELETE
                || statements.getNumberOfOperations() == 0) {
            return standard.createExecutor(batch, statements, session);
        }
        return new RuledWrite(entity, statements, flagged -> standard.createExecutor(batch, flagged, session));
    }
}
