package io.fedb.samples.clinic;

import io.fedb.samples.clinic.InvoiceRepository.DepartmentTotal;
import io.fedb.samples.clinic.InvoiceRepository.DiagnosisTotal;
import java.util.List;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

@RestController
class BillingController {
    private final InvoiceRepository invoices;

    BillingController(InvoiceRepository invoices) {
        this.invoices = invoices;
    }

    @GetMapping("/patients/{id}/invoices")
    List<Invoice> ofPatient(@PathVariable long id) {
        return invoices.findByPatientIdOrderById(id);
    }

    @GetMapping("/billing/departments")
    List<DepartmentTotal> byDepartment() {
        return invoices.totalsByDepartment();
    }

    @GetMapping("/billing/diagnoses")
    List<DiagnosisTotal> byDiagnosis() {
        return invoices.totalsByDiagnosis();
    }
}
