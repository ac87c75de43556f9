package io.fedb.samples.clinic;

import java.math.BigDecimal;
import java.util.List;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.data.jpa.repository.Query;

public interface InvoiceRepository extends JpaRepository<Invoice, Long> {
    record DepartmentTotal(Department department, long invoices, BigDecimal total) {}

    record DiagnosisTotal(String diagnosis, long invoices, BigDecimal total) {}

    List<Invoice> findByPatientIdOrderById(long patientId);

    @Query("""
            select i.department, count(i), sum(i.amount) from Invoice i
            group by i.department order by i.department""")
    List<DepartmentTotal> totalsByDepartment();

    @Query("""
            select p.diagnosis, count(i), sum(i.amount) from Invoice i join i.patient p
            group by p.diagnosis order by sum(i.amount) desc""")
    List<DiagnosisTotal> totalsByDiagnosis();
}
