package com.example.payroll;

import java.math.BigDecimal;
import java.util.List;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@SpringBootApplication
public class Payroll {
    public static void main(String[] args) {
        SpringApplication.run(Payroll.class, args);
    }

    @RestController
    record Api(Employees employees) {
        @GetMapping("/employees")
        List<Employee> earning(@RequestParam BigDecimal above) {
            return employees.findBySalaryGreaterThanOrderBySalaryDesc(above);
        }

        @PostMapping("/employees")
        Employee hire(@RequestBody Employee employee) {
            return employees.save(employee);
        }
    }
}
