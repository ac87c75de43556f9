package io.fedb.sql.plan;

import io.fedb.protocol.Fid;
import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Op;
import io.fedb.sql.Sql;
import io.fedb.sql.bind.Attribute;
import io.fedb.sql.catalog.Catalog;
import java.util.Objects;

/**
 * SQL for the two parts of an OPTIONAL column's cell. A table has them in the column and its companion, and a subquery
 * passes them on as one record.
 *
 * @param fid a FID, the column's {@link Fid#publicMark}, or NULL for a NULL
 * @param clear the value if it is public, and otherwise NULL
 */
record OptionalCell(Catalog.Column column, SqlText fid, SqlText clear) {
    static OptionalCell of(Attribute attribute) {
        Catalog.Column column = Objects.requireNonNull(attribute.secret());
        return attribute.definitions().isEmpty()
                ? new OptionalCell(
                        column,
                        SqlText.of(attribute.sql()),
                        SqlText.of(attribute.siblingSql(Objects.requireNonNull(column.companion()))))
                : ofRecord(column, SqlText.of(attribute.sql()));
    }

    static OptionalCell ofRecord(Catalog.Column column, SqlText record) {
        return new OptionalCell(
                column,
                record.parenthesised().add(".fid"),
                record.parenthesised().add(".clear"));
    }

    static String recordType(Catalog.Column column) {
        return "fedb.cell_" + column.type().oid();
    }

    /** What a probe tests, for any confidential column. */
    static String probed(Attribute attribute) {
        return Objects.requireNonNull(attribute.secret()).isOptional()
                ? of(attribute).fid().render().text()
                : attribute.sql();
    }

    /** The record, as an item of a select list. */
    SqlText labelled(String label) {
        return record().add("AS " + Sql.quoteIdentifier(label));
    }

    SqlText record() {
        return SqlText.of("CAST(ROW(").add(fid).add(",").add(clear).add(") AS " + recordType(column) + ")");
    }

    SqlText isPublic() {
        return new SqlText().add(clear).add("IS NOT NULL").parenthesised();
    }

    SqlText isConfidential() {
        return new SqlText().add(fid).add("< " + Fid.publicMark(column.partition()));
    }

    /** Has the stage read both parts, and gives the value. A mark without its value fails as any unknown FID does. */
    Expr read(Stage stage) {
        SqlText onlyFids =
                SqlText.of("CASE WHEN").add(clear).add("IS NULL THEN").add(fid).add("END");
        return new Expr.Call(
                Op.COALESCE, column.type(), stage.readFids(column, onlyFids), stage.readPlain(column.type(), clear));
    }
}
