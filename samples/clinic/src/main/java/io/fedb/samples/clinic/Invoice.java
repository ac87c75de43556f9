package io.fedb.samples.clinic;

import com.fasterxml.jackson.annotation.JsonIgnore;
import io.fedb.hibernate.Confidential;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.EnumType;
import jakarta.persistence.Enumerated;
import jakarta.persistence.FetchType;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.Index;
import jakarta.persistence.ManyToOne;
import jakarta.persistence.SequenceGenerator;
import jakarta.persistence.Table;
import java.math.BigDecimal;

@Entity
@Table(indexes = @Index(columnList = "patient_id"))
public class Invoice {
    @Id
    @GeneratedValue
    @SequenceGenerator(allocationSize = 500)
    private long id;

    @ManyToOne(optional = false, fetch = FetchType.LAZY)
    private Patient patient;

    @Enumerated(EnumType.STRING)
    @Column(nullable = false, length = 20)
    private Department department;

    @Confidential
    @Column(nullable = false, precision = 10, scale = 2)
    private BigDecimal amount;

    @SuppressWarnings("NullAway.Init") // Hibernate sets the fields.
    protected Invoice() {}

    public Invoice(Patient patient, Department department, BigDecimal amount) {
        this.patient = patient;
        this.department = department;
        this.amount = amount;
    }

    public long getId() {
        return id;
    }

    @JsonIgnore
    public Patient getPatient() {
        return patient;
    }

    public Department getDepartment() {
        return department;
    }

    public BigDecimal getAmount() {
        return amount;
    }
}
