package io.fedb.jdbc;

/** A column, with each name as PostgreSQL stores it: unquoted, and in lower case unless it was created quoted. */
public record ColumnName(String schema, String table, String column) {}
