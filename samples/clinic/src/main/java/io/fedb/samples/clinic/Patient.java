package io.fedb.samples.clinic;

import io.fedb.hibernate.Confidential;
import jakarta.persistence.Column;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.Index;
import jakarta.persistence.SequenceGenerator;
import jakarta.persistence.Table;
import java.time.LocalDate;

@Entity
@Table(indexes = @Index(columnList = "lastName"))
public class Patient {
    @Id
    @GeneratedValue
    @SequenceGenerator(allocationSize = 500)
    private long id;

    @Confidential
    @Column(nullable = false, unique = true, length = 11)
    private String ssn;

    @Confidential
    @Column(nullable = false, length = 60)
    private String firstName;

    @Confidential
    @Column(nullable = false, length = 60)
    private String lastName;

    @Confidential
    @Column(nullable = false)
    private LocalDate birthDate;

    @Confidential
    @Column(nullable = false)
    private String email;

    @Confidential
    @Column(nullable = false)
    private String diagnosis;

    @SuppressWarnings("NullAway.Init") // Hibernate sets the fields.
    protected Patient() {}

    public Patient(String ssn, String firstName, String lastName, LocalDate birthDate, String email, String diagnosis) {
        this.ssn = ssn;
        this.firstName = firstName;
        this.lastName = lastName;
        this.birthDate = birthDate;
        this.email = email;
        this.diagnosis = diagnosis;
    }

    public long getId() {
        return id;
    }

    public String getSsn() {
        return ssn;
    }

    public String getFirstName() {
        return firstName;
    }

    public String getLastName() {
        return lastName;
    }

    public LocalDate getBirthDate() {
        return birthDate;
    }

    public String getEmail() {
        return email;
    }

    public String getDiagnosis() {
        return diagnosis;
    }

    public void setDiagnosis(String diagnosis) {
        this.diagnosis = diagnosis;
    }
}
