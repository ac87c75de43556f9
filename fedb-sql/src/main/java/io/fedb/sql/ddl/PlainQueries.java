package io.fedb.sql.ddl;

import io.fedb.protocol.FedbException;
import io.fedb.sql.Statement;
import io.fedb.sql.bind.Bindings;
import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.plan.StandIn;
import io.fedb.sql.syntax.Cursor;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import io.fedb.sql.syntax.Token;
import io.fedb.sql.view.Views;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Statements that give PostgreSQL a query to keep and run by itself: PREPARE, DECLARE and materialized views. */
final class PlainQueries {
    private PlainQueries() {}

    /** Relays the statement only if the query that ends it keeps to plain columns. */
    static Command read(String construct, int from, Statement statement, Known known, Mentions mentions) {
        Node query = trailingQuery(statement, from);
        if (query == null || !known.isReadBy(query)) {
            mentions.refuseInQuery(construct, from);
            return Commands.RELAY;
        }
        return (Command.Check) database -> {
            Bindings bindings = known.bind(query, database);
            bindings.refuseRivals(query, "in " + construct);
            if (!keepsToPlainColumns(query, bindings, known.catalog())) {
                throw bindings.refusal(construct, query);
            } else if (bindings.guessed()) {
                // A name taken for a function's column may be a confidential one misspelt, beside a secret.
                database.describe(StandIn.of(query, bindings), List.of());
            }
        };
    }

    /** The query after AS or FOR; null if there is none that can be read. */
    private static @Nullable Node trailingQuery(Statement statement, int from) {
        Cursor in = new Cursor(statement);
        in.seek(from);
        while (!in.atEnd() && !in.accept("as") && !in.accept("for")) {
            in.skip();
        }
        List<Token> tokens = statement.tokens();
        int end = tokens.size();
        if (tokens.get(end - 1).is("data")
                && (tokens.get(end - 2).is("with") || tokens.get(end - 2).is("no"))) {
            end -= tokens.get(end - 2).is("no") ? 3 : 2;
        }
        try {
            return in.position() < end ? Views.parse(statement.text(in.position(), end)) : null;
        } catch (FedbException unreadable) {
            return null;
        }
    }

    static boolean keepsToPlainColumns(Node query, Bindings bindings, Catalog catalog) {
        return !query.any(node -> {
            if (node.is(Form.TABLE) && bindings.commonTable(node) == null) {
                Catalog.View view = catalog.view(
                        bindings.relation(node).schema(),
                        bindings.relation(node).name());
                return view != null && (!view.isPlain() || bindings.isWritten(node));
            }
            return bindings.carried(node) != null
                    || (node.is(Form.MERGE)
                            && bindings.relation(node.get(Form.TABLE)).confidential() != null)
                    || (node.form().isWrite()
                            && !node.is(Form.MERGE)
                            && bindings.write(node).needsEnclave())
                    || bindings.outputs(node).stream()
                            .anyMatch(output -> bindings.carried(output.expression()) != null);
        });
    }
}
