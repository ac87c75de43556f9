package io.fedb.attestation;

import java.time.Instant;
import java.util.SortedSet;

/**
 * What an authentic quote shows.
 *
 * @param status Intel's word for the platform's TCB, such as UpToDate
 * @param expiry when the first of the certificates and statements runs out
 */
public record Verdict(Report report, String status, SortedSet<String> advisories, Instant expiry) {}
