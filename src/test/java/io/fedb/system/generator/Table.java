package io.fedb.system.generator;

import java.util.List;

/**
 * A table or a view. Its first column is the plain primary key {@code id}.
 *
 * @param keys the unique keys, apart from that
 */
record Table(String name, List<Column> columns, List<List<Column>> keys) {
    /** @param marker a value that only confidential columns of this type hold, or null */
    record Column(
            String name, Kind kind, String type, boolean secret, boolean optional, boolean uniform, String marker) {}

    List<Expr> columnsAs(String alias) {
        return columns.stream()
                .map(column -> new Expr(alias + "." + column.name(), column.kind(), column.uniform(), column))
                .toList();
    }

    List<Column> afterId() {
        return columns.subList(1, columns.size());
    }

    static String names(List<Column> columns) {
        return String.join(", ", columns.stream().map(Column::name).toList());
    }
}
