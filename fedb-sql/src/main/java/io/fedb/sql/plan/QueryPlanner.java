package io.fedb.sql.plan;

import io.fedb.protocol.program.Expr;
import io.fedb.protocol.wire.Field;
import io.fedb.sql.Plan;
import io.fedb.sql.bind.Attribute;
import io.fedb.sql.catalog.Catalog;
import java.util.ArrayList;
import java.util.List;

/** Plans a query that is a whole statement. */
final class QueryPlanner {
    private QueryPlanner() {}

    static Plan plan(Planning planning) {
        if (WithPlanner.applies(planning)) {
            return WithPlanner.plan(planning);
        }
        if (OrderedLocks.applies(planning, planning.root)) {
            List<Plan.Output> described = new ArrayList<>();
            return planning.finish(
                    OrderedLocks.plan(planning, planning.root, block -> project(block, described)), described);
        }
        return planning.finish(List.of(planning.first), compile(planning, planning.first));
    }

    /** Gives the stage the query's SQL and tail, and describes the result. */
    static List<Plan.Output> compile(Planning planning, Stage stage) {
        boolean merges = planning.bindings.result().stream()
                .map(Attribute::secret)
                .anyMatch(column -> column != null && column.isOptional());
        if (!merges && !planning.placement.holds(planning.root)) {
            return carry(planning, stage);
        }
        List<Plan.Output> described = new ArrayList<>();
        project(Block.outermost(planning, stage, planning.root), described);
        return described;
    }

    /** Closes the block with the statement's result columns, and describes them in the list. */
    private static void project(Block block, List<Plan.Output> described) {
        List<Expr> columns = Rows.outputs(block.planning, index -> block.passOn(index, index), block::term, described);
        block.close();
        block.stage.project(columns);
    }

    /** PostgreSQL runs the whole query, and the enclave only resolves the FIDs in its result. */
    private static List<Plan.Output> carry(Planning planning, Stage stage) {
        stage.run(stage.sql.write(planning.root));
        List<Attribute> result = planning.bindings.result();
        if (result.size() != planning.fields.size() && result.stream().anyMatch(column -> column.secret() != null)) {
            throw new Unsupported("this select list");
        }
        List<Plan.Output> outputs = new ArrayList<>();
        for (Field field : planning.fields) {
            Attribute column = outputs.size() < result.size() ? result.get(outputs.size()) : null;
            Catalog.Column secret = column == null ? null : column.secret();
            if (secret == null) {
                stage.passOn(outputs.size(), new SqlText());
            } else {
                stage.readFids(secret, new SqlText());
            }
            outputs.add(secret == null ? new Plan.Output(field, null) : Rows.computed(field, column, secret.type()));
        }
        return outputs;
    }
}
