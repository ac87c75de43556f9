package io.fedb.spring;

import io.fedb.hibernate.ConfidentialityException;
import org.springframework.boot.diagnostics.AbstractFailureAnalyzer;
import org.springframework.boot.diagnostics.FailureAnalysis;

/** Prints the problem and its fix in place of a stack trace. */
final class ConfidentialityFailureAnalyzer extends AbstractFailureAnalyzer<ConfidentialityException> {
    @Override
    protected FailureAnalysis analyze(Throwable failure, ConfidentialityException cause) {
        return new FailureAnalysis(cause.problem(), cause.fix(), cause);
    }
}
