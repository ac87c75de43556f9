package io.fedb.hibernate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fedb.testkit.LocalFedb;
import jakarta.persistence.Cacheable;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Embedded;
import jakarta.persistence.Entity;
import jakarta.persistence.JoinColumn;
import jakarta.persistence.ManyToMany;
import jakarta.persistence.MapKey;
import jakarta.persistence.OneToMany;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.hibernate.SessionFactory;
import org.hibernate.annotations.Cache;
import org.hibernate.annotations.CacheConcurrencyStrategy;
import org.hibernate.annotations.Formula;
import org.hibernate.annotations.NaturalId;
import org.hibernate.annotations.NaturalIdCache;
import org.hibernate.annotations.Subselect;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** A shared cache gets confidential values only if a setting says so. */
class CacheTest {
    private static LocalFedb fedb;

    @Entity(name = "Resident")
    @Cacheable
    static class Resident extends Identified {
        @Embedded
        Employee.Address address;
    }

    @Entity(name = "Caller")
    static class Caller extends Identified {
        @Confidential
        @ElementCollection
        @Cache(usage = CacheConcurrencyStrategy.READ_WRITE)
        List<String> phones;
    }

    @Entity(name = "Taxpayer")
    @Cacheable
    @NaturalIdCache
    static class Taxpayer extends Identified {
        @Confidential
        @NaturalId
        String number;
    }

    /** Its own entry holds none of the collection. */
    @Entity(name = "Clinic")
    @Cacheable
    static class Clinic extends Identified {
        String city;

        @Confidential
        @ElementCollection
        List<String> codes;
    }

    @Entity(name = "Uncached")
    static class Uncached extends Identified {
        @Confidential
        String name;
    }

    @Entity(name = "Uncached")
    @Cacheable
    static class Unannotated extends Identified {
        String name;
    }

    @Entity(name = "Register")
    static class Register extends Identified {
        @OneToMany
        @JoinColumn(name = "register")
        @MapKey(name = "name")
        @Cache(usage = CacheConcurrencyStrategy.READ_WRITE)
        Map<String, Uncached> byName;
    }

    @Entity(name = "Directory")
    static class Directory extends Identified {
        @ManyToMany
        @MapKey(name = "name")
        @Cache(usage = CacheConcurrencyStrategy.READ_WRITE)
        Map<String, Uncached> byName;
    }

    @Entity(name = "Roster")
    static class Roster extends Identified {
        @ManyToMany
        @MapKey
        @Cache(usage = CacheConcurrencyStrategy.READ_WRITE)
        Map<Long, Uncached> byId;
    }

    @Entity(name = "Tally")
    @Cacheable
    static class Tally extends Identified {
        @Formula("(select max(u.NAME) from uncached u)")
        String last;
    }

    @Entity(name = "Extract")
    @Cacheable
    @Subselect("select * from uncached")
    static class Extract extends Identified {
        String name;
    }

    @Entity(name = "Census")
    @Cacheable
    static class Census extends Identified {
        String name;

        @Formula("(select count(*) from uncached)")
        long total;
    }

    @BeforeAll
    static void createDatabase() throws Exception {
        fedb = Databases.create("cached");
    }

    @Test
    void namesEachCachedEntityAndTheSetting() {
        assertThatThrownBy(() -> start(
                        Map.of(CacheCheck.ENTITIES, "Other"),
                        Resident.class,
                        Caller.class,
                        Taxpayer.class,
                        Clinic.class,
                        Uncached.class))
                .isInstanceOf(ConfidentialityException.class)
                .hasMessageContainingAll(
                        "of Resident: Address.street", "of Caller: Caller.phones", "of Taxpayer: Taxpayer.number")
                .hasMessageEndingWith("fedb.cached_entities=Other,Caller,Resident,Taxpayer");
    }

    @Test
    void seesTheKeysOfACachedMap() {
        assertThatThrownBy(() -> start(Map.of(), Register.class, Directory.class, Roster.class, Uncached.class))
                .hasMessageContainingAll("of Register: Uncached.name", "of Directory: Uncached.name")
                .hasMessageEndingWith("=Directory,Register");
    }

    @Test
    void seesSqlThatReadsAnotherEntity() {
        assertThatThrownBy(() -> start(Map.of(), Tally.class, Extract.class, Census.class, Uncached.class))
                .hasMessageContaining("of Tally: SQL that reads uncached.name")
                .hasMessageEndingWith("=Extract,Tally");
    }

    @Test
    void seesASettingThatCachesEverything() {
        assertThatThrownBy(() -> start(Map.of("jakarta.persistence.sharedCache.mode", "ALL"), Uncached.class))
                .hasMessageContaining("of Uncached: Uncached.name");
    }

    @Test
    void seesAColumnThatHasLostItsAnnotation() {
        start(Map.of(), Uncached.class).close();
        assertThatThrownBy(() -> start(Map.of(), Unannotated.class)).hasMessageContaining("column Uncached.name");
    }

    @Test
    void cachesWhatIsListed() {
        Map<String, Object> listed = Map.of(CacheCheck.ENTITIES, " Resident , " + Taxpayer.class.getName());
        try (SessionFactory factory = start(listed, Resident.class, Taxpayer.class)) {
            Resident resident = new Resident();
            resident.address = new Employee.Address("street", "city");
            factory.inTransaction(session -> session.persist(resident));
            factory.inSession(session -> session.find(Resident.class, 0L));
            assertThat(factory.getCache().contains(Resident.class, 0L)).isTrue();
        }
    }

    @Test
    void ignoresCacheAnnotationsWhileTheCacheIsOff() {
        start(Map.of("hibernate.cache.use_second_level_cache", "false"), Resident.class)
                .close();
    }

    @Test
    void asksForTheQueryCacheApart() {
        Map<String, Object> settings = new HashMap<>(Map.of("hibernate.cache.use_query_cache", "true"));
        assertThatThrownBy(() -> start(settings, Uncached.class)).hasMessageEndingWith("fedb.cached_queries=true");
        settings.put(CacheCheck.QUERIES, true);
        start(settings, Uncached.class).close();
    }

    private static SessionFactory start(Map<String, Object> extra, Class<?>... entities) {
        Map<String, Object> settings = new HashMap<>(extra);
        settings.put("hibernate.hbm2ddl.auto", "update");
        settings.put("hibernate.cache.region.factory_class", new MapCaches());
        return Bootstrap.start(fedb.embeddedUrl(), settings, entities);
    }
}
