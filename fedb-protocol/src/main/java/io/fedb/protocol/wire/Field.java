package io.fedb.protocol.wire;

/** A result column, as RowDescription gives it, apart from its format. */
public record Field(String label, int tableOid, int columnNumber, int typeOid, int typeSize, int typeModifier) {}
