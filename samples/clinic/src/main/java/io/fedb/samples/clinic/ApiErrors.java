package io.fedb.samples.clinic;

import org.hibernate.exception.ConstraintViolationException;
import org.springframework.data.core.PropertyReferenceException;
import org.springframework.http.HttpStatus;
import org.springframework.http.ProblemDetail;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;
import org.springframework.web.server.ResponseStatusException;

@RestControllerAdvice
class ApiErrors {
    static ResponseStatusException noSuchPatient() {
        return new ResponseStatusException(HttpStatus.NOT_FOUND, "No such patient");
    }

    @ExceptionHandler(ConstraintViolationException.class)
    ProblemDetail duplicate() {
        return ProblemDetail.forStatusAndDetail(HttpStatus.CONFLICT, "A patient with this SSN is registered already");
    }

    @ExceptionHandler
    ProblemDetail unknownSort(PropertyReferenceException e) {
        return ProblemDetail.forStatusAndDetail(HttpStatus.BAD_REQUEST, e.getMessage());
    }
}
