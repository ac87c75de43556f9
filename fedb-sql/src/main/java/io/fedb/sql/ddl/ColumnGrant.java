package io.fedb.sql.ddl;

import io.fedb.sql.Sql;
import io.fedb.sql.Statement;
import io.fedb.sql.catalog.Catalog.Table;
import io.fedb.sql.syntax.Cursor;
import io.fedb.sql.syntax.Name;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * A GRANT or REVOKE that lists an OPTIONAL column. It covers the companion too, without which the column is of no use,
 * and by which its public values could still be read.
 *
 * @param on the place of the word ON
 * @param roles the place of the word TO or FROM
 */
record ColumnGrant(Statement statement, int on, List<Name> tables, int roles, Mentions mentions)
        implements Command.Run {
    /** Reads from the start of the statement. */
    static Command read(Cursor in, Mentions mentions) {
        boolean listsColumns = false;
        while (!in.atEnd() && !in.at("on")) {
            listsColumns |= in.next().is("(");
        }
        int on = in.position();
        if (!listsColumns || !in.accept("on")) {
            return Commands.RELAY;
        }
        in.accept("table");
        List<Name> tables = in.atIdentifier() ? in.list(in::qualifiedName) : List.of();
        ColumnGrant grant = new ColumnGrant(in.statement(), on, tables, in.position(), mentions);
        boolean changes = tables.stream()
                .anyMatch(name -> !grant.privileges(mentions.candidates(name)).equals(grant.privileges(List.of())));
        return changes ? grant : Commands.RELAY;
    }

    @Override
    public String run(DdlSession session) {
        for (Name name : tables) {
            String schema = Tables.schemaOf(name, session);
            List<Table> entry = schema == null ? List.of() : mentions.candidates(Name.of(schema, name.last()));
            session.query(privileges(entry) + " ON TABLE " + name.sql() + " "
                    + statement.text(roles, statement.tokens().size()));
        }
        return statement.tokens().get(0).value().toUpperCase(Locale.ROOT);
    }

    @Override
    public String toString() {
        return "privileges on columns of " + tables;
    }

    /** The statement up to ON, with the companions that the listed columns have in these tables. */
    private String privileges(List<Table> entries) {
        Cursor in = new Cursor(statement);
        StringBuilder sql = new StringBuilder();
        while (in.position() < on) {
            int start = in.position();
            if (in.at("(")) {
                List<String> columns = in.identifierList().stream()
                        .flatMap(column -> Stream.concat(Stream.of(column), companions(entries, column)))
                        .map(Sql::quoteIdentifier)
                        .toList();
                sql.append(" (").append(String.join(", ", columns)).append(')');
            } else {
                in.next();
                sql.append(' ').append(in.textFrom(start));
            }
        }
        return sql.toString();
    }

    private static Stream<String> companions(List<Table> entries, String column) {
        return entries.stream()
                .flatMap(table -> Stream.ofNullable(table.column(column)))
                .flatMap(entry -> Stream.ofNullable(entry.companion()));
    }
}
