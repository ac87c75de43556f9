package com.example.payroll;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.data.jpa.test.autoconfigure.DataJpaTest;

@DataJpaTest
class EmployeesTest {
    @Autowired
    Employees employees;

    @Test
    void findsBySalary() {
        Employee employee = new Employee();
        employee.name = "Dee";
        employee.email = "dee@example.com";
        employee.salary = BigDecimal.TEN;
        employees.save(employee);

        assertThat(employees.findBySalaryGreaterThanOrderBySalaryDesc(BigDecimal.ONE))
                .containsExactly(employee);
    }
}
