package com.example.payroll;

import java.math.BigDecimal;
import java.util.List;
import org.springframework.data.jpa.repository.JpaRepository;

public interface Employees extends JpaRepository<Employee, Long> {
    List<Employee> findBySalaryGreaterThanOrderBySalaryDesc(BigDecimal salary);
}
