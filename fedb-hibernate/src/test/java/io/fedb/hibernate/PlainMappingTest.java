package io.fedb.hibernate;

import static org.assertj.core.api.Assertions.assertThat;

import jakarta.persistence.Column;
import jakarta.persistence.DiscriminatorValue;
import jakarta.persistence.Embeddable;
import jakarta.persistence.Embedded;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.IdClass;
import jakarta.persistence.JoinColumn;
import jakarta.persistence.ManyToMany;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.MapKey;
import jakarta.persistence.MappedSuperclass;
import jakarta.persistence.MapsId;
import jakarta.persistence.OneToMany;
import jakarta.persistence.OneToOne;
import jakarta.persistence.OrderColumn;
import java.io.Serializable;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.hibernate.annotations.Any;
import org.hibernate.annotations.AnyKeyJavaClass;
import org.hibernate.annotations.Formula;
import org.hibernate.annotations.JoinFormula;
import org.hibernate.annotations.NaturalId;
import org.hibernate.annotations.SoftDelete;
import org.hibernate.annotations.TimeZoneStorage;
import org.hibernate.annotations.TimeZoneStorageType;
import org.hibernate.tool.schema.internal.HibernateSchemaManagementTool;
import org.junit.jupiter.api.Test;

/** The search for annotations crosses every mapping that an application has, and must disturb none. */
class PlainMappingTest {
    @MappedSuperclass
    static class Keyed<K, V> {
        @Id
        K id;

        @Confidential
        V value;
    }

    @Embeddable
    static class Cover {
        String insurer;
    }

    @Embeddable
    @DiscriminatorValue("private")
    static class PrivateCover extends Cover {
        @Confidential
        String policy;
    }

    @Entity(name = "Hub")
    static class Hub extends Keyed<Long, String> {
        @NaturalId
        String code;

        @Formula("1")
        int one;

        @TimeZoneStorage(TimeZoneStorageType.COLUMN)
        ZonedDateTime opened;

        @Embedded
        Cover cover;

        @OneToOne(mappedBy = "hub")
        Detail detail;

        @OneToMany(mappedBy = "hub")
        @MapKey(name = "label")
        Map<String, Spoke> byLabel;

        @OneToMany
        @JoinColumn(name = "owner_code", referencedColumnName = "code")
        @OrderColumn
        List<Spoke> owned;

        @ManyToMany
        Set<Hub> neighbours;

        @Any
        @AnyKeyJavaClass(Long.class)
        @Column(name = "subject_type")
        @JoinColumn(name = "subject_id")
        Object subject;
    }

    @Entity(name = "Detail")
    @SoftDelete
    static class Detail extends Identified {
        @OneToOne
        @MapsId
        Hub hub;
    }

    record SpokeKey(Long hub, int position) implements Serializable {}

    @Entity(name = "Spoke")
    @IdClass(SpokeKey.class)
    static class Spoke {
        @Id
        @ManyToOne
        Hub hub;

        @Id
        int position;

        @Confidential
        String label;

        @ManyToOne
        @JoinColumn(referencedColumnName = "code")
        Hub byCode;

        @ManyToOne
        @JoinFormula("position + 1")
        Hub computed;
    }

    @Test
    void addsTheWordAndNothingElse() {
        Class<?>[] classes = {Hub.class, Detail.class, Spoke.class, Cover.class, PrivateCover.class};
        String expected = Bootstrap.ddl(
                        Map.of("hibernate.schema_management_tool", HibernateSchemaManagementTool.class), classes)
                .replaceAll("(value|policy|label) varchar\\(255\\)", "$0 CONFIDENTIAL");
        assertThat(Bootstrap.ddl(classes)).isEqualTo(expected).contains("policy varchar(255) CONFIDENTIAL");
    }
}
