package io.fedb.system.generator;

import java.util.List;
import java.util.stream.IntStream;

/** A query, or the name of one. Its columns are labelled c1, c2 and so on. */
record Query(String sql, List<Expr> outputs) {
    static String labelled(List<Expr> outputs) {
        return String.join(
                ", ",
                IntStream.range(0, outputs.size())
                        .mapToObj(i -> outputs.get(i).sql() + " AS c" + (i + 1))
                        .toList());
    }

    List<Expr> columnsAs(String alias) {
        return IntStream.range(0, outputs.size())
                .mapToObj(i -> outputs.get(i).named(alias + ".c" + (i + 1)))
                .toList();
    }

    Query with(String otherSql) {
        return new Query(otherSql, outputs);
    }
}
