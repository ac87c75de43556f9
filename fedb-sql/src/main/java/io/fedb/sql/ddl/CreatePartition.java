package io.fedb.sql.ddl;

import io.fedb.sql.catalog.Catalog.Table;
import io.fedb.sql.catalog.Catalog.TableName;
import io.fedb.sql.syntax.Cursor;
import io.fedb.sql.syntax.Name;
import java.util.List;
import java.util.Set;

/**
 * CREATE TABLE ... PARTITION OF a table that may be confidential.
 *
 * @param head the statement up to the parent's name
 * @param tail what follows that name
 */
record CreatePartition(String head, Name name, Name parent, String tail) implements Command.Run {
    /** Reads from after the new table's name. */
    static Command read(Cursor in, Name name, Mentions mentions) {
        in.expect("partition", "of");
        String head = in.textFrom(0);
        Name parent = in.qualifiedName();
        Set<String> confidential = Tables.confidentialColumns(mentions.candidates(parent));
        mentions.refuseKeywordAfterType("a partition");
        mentions.refuseDependent("a partition", parent);
        if (confidential.isEmpty() && mentions.candidates(name).isEmpty()) {
            return Commands.RELAY;
        }
        mentions.refuseTagColumns();
        int start = in.position();
        while (!in.atEnd()) {
            String construct = in.position() == start ? "a partition's own constraint or DEFAULT" : "a partition key";
            if (in.at("(")) {
                Refusals.ifAny(construct, Expressions.namesInNext(in), confidential);
            } else {
                in.next();
            }
        }
        return new CreatePartition(head, name, parent, in.textFrom(start));
    }

    @Override
    public String run(DdlSession session) {
        Tables tables = new Tables(session);
        Table entry = tables.entryOf(parent);
        String schema = tables.creationSchema(name);
        boolean existed = tables.exists(schema, name.last());
        session.query(head + " " + parent.sql() + " " + tail);
        if (!existed) {
            tables.forget(tables.entries(schema, name.last()));
        }
        if (entry == null) {
            return "CREATE TABLE";
        } else if (!existed) {
            tables.replace(List.of(entry.at(new TableName(schema, name.last()), entry.qualifiedName())));
        }
        new TableEdit(tables, entry.schema(), entry.name()).save();
        List<Table> made = tables.entries(schema, name.last());
        if (!Tables.confidentialColumns(made).containsAll(Tables.confidentialColumns(List.of(entry)))) {
            throw Refusals.onTable("IF NOT EXISTS, where a table of that name is not a partition,", entry);
        }
        return "CREATE TABLE";
    }

    @Override
    public String toString() {
        return "PARTITION OF " + parent;
    }
}
