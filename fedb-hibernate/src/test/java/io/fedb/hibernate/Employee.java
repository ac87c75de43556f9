package io.fedb.hibernate;

import jakarta.persistence.AttributeConverter;
import jakarta.persistence.AttributeOverride;
import jakarta.persistence.CollectionTable;
import jakarta.persistence.Column;
import jakarta.persistence.Convert;
import jakarta.persistence.ElementCollection;
import jakarta.persistence.Embeddable;
import jakarta.persistence.Embedded;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.MappedSuperclass;
import jakarta.persistence.SecondaryTable;
import jakarta.persistence.Version;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.hibernate.Length;
import org.hibernate.annotations.JdbcTypeCode;
import org.hibernate.type.SqlTypes;

/** One of each kind of attribute that can be confidential. */
@Entity
@SecondaryTable(name = "health")
class Employee extends Person {
    enum Status {
        ACTIVE,
        ON_LEAVE
    }

    @Embeddable
    record Address(@Confidential String street, String city) {}

    @Embeddable
    record Account(String iban, String bic) {}

    static class MonthConverter implements AttributeConverter<YearMonth, LocalDate> {
        @Override
        public LocalDate convertToDatabaseColumn(YearMonth month) {
            return month == null ? null : month.atDay(1);
        }

        @Override
        public YearMonth convertToEntityAttribute(LocalDate date) {
            return date == null ? null : YearMonth.from(date);
        }
    }

    String team;

    @Confidential
    @Column(unique = true, nullable = false, length = 80)
    String email;

    @Confidential
    @Column(precision = 12, scale = 2)
    BigDecimal salary;

    @Confidential
    @Column(name = "`Grade`", length = 3, columnDefinition = "varchar(3) default 'n/a'")
    String grade;

    @Confidential
    @Enumerated(EnumType.STRING)
    Status status;

    @Confidential
    Status formerStatus;

    @Confidential
    @Convert(converter = MonthConverter.class)
    YearMonth review;

    @Confidential
    @JdbcTypeCode(SqlTypes.VARCHAR)
    UUID badge;

    @Confidential
    @Column(length = Length.LONG32)
    String notes;

    @Confidential
    UUID insurance;

    @Confidential
    byte[] photo;

    @Confidential
    Instant hired;

    @Confidential
    LocalDateTime seen;

    @Confidential
    LocalTime shift;

    @Confidential
    Double height;

    boolean remote;

    @Embedded
    Address home;

    @Embedded
    @AttributeOverride(name = "street", column = @Column(name = "office_street"))
    @AttributeOverride(name = "city", column = @Column(name = "office_city"))
    Address office;

    @Confidential
    @Embedded
    Account account;

    @Confidential
    @Column(table = "health")
    String allergy;

    @Confidential
    @ElementCollection
    @CollectionTable(name = "phone")
    List<String> phones = new ArrayList<>();

    @Confidential
    boolean isRemote() {
        return remote;
    }
}

@MappedSuperclass
class Person {
    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    Long id;

    @Version
    int version;

    @Confidential
    String name;
}
