package io.fedb.hibernate;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import jakarta.persistence.AttributeConverter;
import jakarta.persistence.Column;
import jakarta.persistence.Convert;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Embeddable;
import jakarta.persistence.Embedded;
import jakarta.persistence.EmbeddedId;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.IdClass;
import jakarta.persistence.JoinColumn;
import jakarta.persistence.Lob;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.OneToMany;
import jakarta.persistence.Transient;
import jakarta.persistence.Version;
import java.io.Serializable;
import java.util.List;
import org.hibernate.annotations.ColumnTransformer;
import org.hibernate.annotations.Formula;
import org.hibernate.annotations.SQLUpdate;
import org.hibernate.annotations.Struct;
import org.hibernate.annotations.Subselect;
import org.junit.jupiter.api.Test;

/** No annotation is ignored: one that cannot be honoured is named. */
class RefusalTest {
    @Entity
    static class Unprotectable {
        @Confidential
        static String constant;

        @Id
        @Confidential
        String id;

        @Version
        @Confidential
        int version;

        @Lob
        String essay;

        @Formula("1 + 1")
        @Confidential
        int sum;

        @Transient
        @Confidential
        String scratch;

        @ManyToOne
        @JoinColumn(name = "parent_id")
        @Confidential
        Unprotectable parent;

        @OneToMany(mappedBy = "parent")
        @Confidential
        List<Unprotectable> children;

        @Confidential
        String[] tags;

        @Column(name = "parent_id", insertable = false, updatable = false)
        @Confidential
        String parentId;

        String nickname;

        @Confidential
        String getEssay() {
            return essay;
        }

        @Confidential
        void setNickname(String nickname) {
            this.nickname = nickname;
        }
    }

    @Test
    void namesEveryAttributeAtOnce() {
        assertRefused(
                Unprotectable.class,
                "Unprotectable.constant: it is not a persistent attribute",
                "Unprotectable.id: its column is part of an identifier",
                "Unprotectable.version: its column is a @Version",
                "Unprotectable.getEssay: it would be a large object",
                "Unprotectable.sum: it is a formula",
                "Unprotectable.scratch: it is not a persistent attribute",
                "Unprotectable.parent: it is or holds an association",
                "Unprotectable.children: it is or holds an association",
                "Unprotectable.tags: FEDB does not store the type varchar(255) array",
                "Unprotectable.parentId: its column is a join column",
                "Unprotectable.setNickname: it is not a persistent attribute");
    }

    @Embeddable
    record Key(String country, @Confidential String ssn) implements Serializable {}

    @Entity
    static class EmbeddedKey {
        @EmbeddedId
        Key key;
    }

    @Entity
    @IdClass(Key.class)
    static class ClassKey {
        @Id
        @Confidential
        String country;

        @Id
        String ssn;
    }

    @Test
    void refusesCompositeIdentifiers() {
        assertRefused(EmbeddedKey.class, "Key.ssn: its column is part of an identifier");
        assertRefused(ClassKey.class, "Key.ssn: it is part of an identifier", "ClassKey.country: its column is part");
    }

    @Entity
    static class Referenced extends Identified {
        @Confidential
        @Column(unique = true)
        String ssn;

        @ManyToOne
        @JoinColumn(referencedColumnName = "ssn")
        Referenced guardian;
    }

    @Test
    void refusesWhatAJoinColumnWouldCopy() {
        assertRefused(Referenced.class, "Referenced.ssn: its column is the target of a join column");
    }

    record Pin(@Confidential String digits) {}

    record Card(List<Pin> pins) {}

    static class CardConverter implements AttributeConverter<Card, String> {
        @Override
        public String convertToDatabaseColumn(Card card) {
            return card.pins().get(0).digits();
        }

        @Override
        public Card convertToEntityAttribute(String digits) {
            return new Card(List.of(new Pin(digits)));
        }
    }

    @Entity
    static class Wallet extends Identified {
        @Convert(converter = CardConverter.class)
        Card card;

        @Embedded
        @Struct(name = "address")
        Employee.Address address;
    }

    @Test
    void refusesPartsOfOneColumn() {
        assertRefused(
                Wallet.class,
                "Pin.digits: its object is stored whole",
                "Address.street: it is inside a JSON, XML or struct");
    }

    static class Unmapped {
        @Confidential
        String forgotten;
    }

    @Entity
    @Subselect("select 1 as id, 'a' as name")
    static class Derived extends Unmapped {
        @Id
        long id;

        @Confidential
        String name;
    }

    @Test
    void refusesWhatHasNoColumn() {
        assertRefused(
                Derived.class,
                "Unmapped.forgotten: it is not a persistent",
                "Derived.name: its entity is a @Subselect");
    }

    abstract static class Never<E> implements ConfidentialityRule<E> {
        @Override
        public boolean isConfidential(E entity) {
            return false;
        }
    }

    static class ForAny extends Never<Identified> {}

    static class ForAnother extends Never<Derived> {}

    @Entity
    static class Undecidable extends Identified {
        @Confidential(when = ForAnother.class)
        String misruled;

        @Confidential(when = ForAny.class)
        @ElementCollection
        List<String> notes;

        @Confidential(when = ForAny.class)
        @ColumnTransformer(write = "upper(?)")
        String shouted;
    }

    @Entity
    @SQLUpdate(sql = "update Handwritten set name = ? where id = ?")
    static class Handwritten extends Identified {
        @Confidential(when = ForAny.class)
        String name;
    }

    @Test
    void refusesRulesThatCannotBeFollowed() {
        assertRefused(
                Undecidable.class,
                "Undecidable.misruled: its rule ForAnother takes a Derived, but would be given the entity Undecidable",
                "Undecidable.notes: a rule cannot decide on the elements of a collection",
                "Undecidable.shouted: a rule cannot decide on a column that a @ColumnTransformer writes");
        assertRefused(Handwritten.class, "Handwritten.name: a rule cannot decide for an entity with @SQLInsert");
    }

    private static void assertRefused(Class<?> entity, String... reasons) {
        assertThatThrownBy(() -> Bootstrap.ddl(entity))
                .isInstanceOf(ConfidentialityException.class)
                .hasMessageContainingAll(reasons);
    }
}
