package io.fedb.system;

import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import org.junit.jupiter.api.condition.DisabledIfEnvironmentVariable;

/** Marks a test of enrolment or TDX, which a run in SGX leaves out. */
@Retention(RetentionPolicy.RUNTIME)
@DisabledIfEnvironmentVariable(named = "FEDB_MODE", matches = "sgx")
@interface SoftwareMode {}
