package io.fedb.samples.clinic;

import jakarta.validation.Valid;
import jakarta.validation.constraints.Email;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.PastOrPresent;
import jakarta.validation.constraints.Pattern;
import jakarta.validation.constraints.Size;
import java.time.LocalDate;
import org.springframework.data.domain.Page;
import org.springframework.data.domain.Pageable;
import org.springframework.data.web.SortDefault;
import org.springframework.http.HttpStatus;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/patients")
class PatientController {
    record Registration(
            @NotNull @Pattern(regexp = "\\d{3}-\\d{2}-\\d{4}")
            String ssn,

            @NotBlank @Size(max = 60) String firstName,
            @NotBlank @Size(max = 60) String lastName,
            @NotNull @PastOrPresent LocalDate birthDate,
            @NotBlank @Email @Size(max = 255) String email,
            @NotBlank @Size(max = 255) String diagnosis) {}

    record Diagnosis(@NotBlank @Size(max = 255) String diagnosis) {}

    private final PatientRepository patients;

    PatientController(PatientRepository patients) {
        this.patients = patients;
    }

    @GetMapping
    Page<Patient> search(@RequestParam(defaultValue = "") String name, @SortDefault("id") Pageable page) {
        return name.isEmpty() ? patients.findAll(page) : patients.findByLastNameStartingWithIgnoreCase(name, page);
    }

    @GetMapping(params = "ssn")
    Patient bySsn(@RequestParam String ssn) {
        return patients.findBySsn(ssn).orElseThrow(ApiErrors::noSuchPatient);
    }

    @GetMapping("/{id}")
    Patient byId(@PathVariable long id) {
        return patients.findById(id).orElseThrow(ApiErrors::noSuchPatient);
    }

    @PostMapping
    @ResponseStatus(HttpStatus.CREATED)
    Patient register(@Valid @RequestBody Registration form) {
        return patients.save(new Patient(
                form.ssn(), form.firstName(), form.lastName(), form.birthDate(), form.email(), form.diagnosis()));
    }

    @PutMapping("/{id}/diagnosis")
    @Transactional
    Patient diagnose(@PathVariable long id, @Valid @RequestBody Diagnosis form) {
        Patient patient = byId(id);
        patient.setDiagnosis(form.diagnosis());
        return patient;
    }
}
