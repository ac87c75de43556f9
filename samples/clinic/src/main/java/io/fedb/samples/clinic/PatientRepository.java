package io.fedb.samples.clinic;

import java.util.Optional;
import org.springframework.data.domain.Page;
import org.springframework.data.domain.Pageable;
import org.springframework.data.jpa.repository.JpaRepository;

public interface PatientRepository extends JpaRepository<Patient, Long> {
    Optional<Patient> findBySsn(String ssn);

    Page<Patient> findByLastNameStartingWithIgnoreCase(String prefix, Pageable page);
}
