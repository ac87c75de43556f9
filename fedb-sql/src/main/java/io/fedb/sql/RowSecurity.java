package io.fedb.sql;

import io.fedb.protocol.FedbException;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import io.fedb.sql.syntax.Parser;
import java.util.List;

/** A write that first reads and locks its rows finds them under the policies for SELECT and UPDATE, and not its own. */
final class RowSecurity {
    private RowSecurity() {}

    /** Refuses a plan that could miss rows because those policies differ from the write's. */
    static void check(Statement statement, Plan plan, Database database) {
        if (plan.script().steps().size() > 1) {
            Parser.parse(statement).walk(write -> {
                if (write.is(Form.DELETE)
                        || (write.is(Form.MERGE)
                                && write.any(part -> part.token().is("delete")))) {
                    require(write, "w", "d", database);
                }
                if ((write.is(Form.DELETE) || write.is(Form.UPDATE))
                        && write.columns().isEmpty()) {
                    require(write, "r", "w", database);
                }
            });
        }
    }

    private static void require(Node write, String command, String other, Database database) {
        Node table = write.get(Form.TABLE);
        String agree = "SELECT fedb.policies_agree(pg_catalog.to_regclass($1), '" + command + "', '" + other + "')";
        if (database.query(agree, table.name().sql()).equals(List.of(List.of("f")))) {
            throw FedbException.unsupported(
                    "this " + write.form() + " must read confidential columns of \"" + table.name()
                            + "\" first, which is not supported while the table's policies for UPDATE and "
                            + (other.equals("d") ? "DELETE" : "SELECT") + " differ");
        }
    }
}
