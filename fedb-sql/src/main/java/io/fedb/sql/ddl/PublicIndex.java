package io.fedb.sql.ddl;

import static io.fedb.sql.Sql.quoteIdentifier;

import io.fedb.protocol.FedbException;
import io.fedb.sql.Statement;
import io.fedb.sql.catalog.Catalog.Column;
import io.fedb.sql.catalog.Catalog.Table;
import io.fedb.sql.syntax.Cursor;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * CREATE INDEX in which {@code fedb.public(column)} stands for an OPTIONAL column's public values, and so for its
 * companion.
 *
 * @param start the place of the first token after the table's name
 */
record PublicIndex(Statement statement, int start, Rules rules) implements Command.Run {
    @Override
    public String run(DdlSession session) {
        String definition = withCompanions(new Tables(session).entryOf(rules.table()));
        IndexDefinition index = IndexDefinition.read(Expressions.cursor(definition), false, null);
        // It is not unique, so this only refuses.
        index.needsTags(rules);
        new Indexes.ColumnsExist(rules.table(), index.key()).verify(session);
        session.query(statement.text(0, start) + " " + definition);
        return "CREATE INDEX";
    }

    @Override
    public String toString() {
        return "CREATE INDEX ON " + rules.table();
    }

    private String withCompanions(@Nullable Table table) {
        Cursor in = new Cursor(statement);
        in.seek(start);
        StringBuilder sql = new StringBuilder();
        int copied = start;
        while (!in.atEnd()) {
            int call = in.position();
            if (!in.accept("fedb", ".", "public", "(")) {
                in.next();
                continue;
            }
            Column column = table == null || !in.atIdentifier() ? null : table.column(in.identifier());
            if (column == null || !column.isOptional() || !in.accept(")")) {
                throw FedbException.unsupported("in an index, fedb.public takes a CONFIDENTIAL OPTIONAL column");
            }
            sql.append(statement.text(copied, call)).append(' ');
            sql.append(quoteIdentifier(Objects.requireNonNull(column.companion())))
                    .append(' ');
            copied = in.position();
        }
        return sql.append(statement.text(copied, in.position())).toString();
    }
}
