package io.fedb.sql.bind;

import io.fedb.sql.syntax.Node;

/** One item of a select list or RETURNING. For each column that a star gives, the expression is a COLUMN of its own. */
public record Output(String label, Node expression) {}
