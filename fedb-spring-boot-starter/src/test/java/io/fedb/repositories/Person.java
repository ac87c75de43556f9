package io.fedb.repositories;

import io.fedb.hibernate.Confidential;
import jakarta.persistence.AttributeConverter;
import jakarta.persistence.Column;
import jakarta.persistence.Convert;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Version;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.UUID;
import org.hibernate.annotations.ColumnDefault;
import org.hibernate.annotations.JdbcTypeCode;
import org.hibernate.type.SqlTypes;

@Entity
class Person {
    enum Status {
        ACTIVE,
        ON_LEAVE
    }

    static class Months implements AttributeConverter<YearMonth, String> {
        @Override
        public String convertToDatabaseColumn(YearMonth month) {
            return month == null ? null : month.toString();
        }

        @Override
        public YearMonth convertToEntityAttribute(String text) {
            return text == null ? null : YearMonth.parse(text);
        }
    }

    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    Long id;

    @Version
    @ColumnDefault("0")
    Integer version;

    String team;

    @Confidential
    @Column(length = 40)
    String name;

    @Confidential
    @Column(length = 80, unique = true)
    String email;

    @Confidential
    @Column(precision = 12, scale = 2)
    BigDecimal salary;

    @Confidential
    LocalDate born;

    @Confidential
    Boolean smoker;

    @Confidential
    @Convert(converter = Months.class)
    YearMonth review;

    @Confidential
    @Enumerated(EnumType.STRING)
    Status status;

    @Confidential
    @JdbcTypeCode(SqlTypes.VARCHAR)
    UUID badge;

    Person() {}

    Person(String team, String name, String email, String salary) {
        this.team = team;
        this.name = name;
        this.email = email;
        this.salary = salary == null ? null : new BigDecimal(salary);
    }
}
