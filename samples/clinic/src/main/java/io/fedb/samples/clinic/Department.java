package io.fedb.samples.clinic;

public enum Department {
    CARDIOLOGY,
    GENERAL,
    LABORATORY,
    RADIOLOGY,
    SURGERY
}
