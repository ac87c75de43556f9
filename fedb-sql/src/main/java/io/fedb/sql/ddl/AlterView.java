package io.fedb.sql.ddl;

import static io.fedb.sql.Sql.quoteIdentifier;

import io.fedb.protocol.FedbException;
import io.fedb.sql.syntax.Cursor;
import io.fedb.sql.syntax.Name;

/** ALTER VIEW, and ALTER TABLE on a view. {@link ViewUpkeep} follows the renamings. */
final class AlterView {
    private AlterView() {}

    /** Looks ahead from after the word TABLE. */
    static boolean isAhead(Cursor in, Known known) {
        int start = in.position();
        in.accept("if", "exists");
        Name name = in.atIdentifier() ? in.qualifiedName() : null;
        in.seek(start);
        return name != null
                && known.views(name).findAny().isPresent()
                && Tables.candidates(known.catalog().tables(), name).isEmpty();
    }

    /** Reads from after the word VIEW or TABLE. */
    static Command read(Cursor in, Known known, Mentions mentions) {
        in.accept("if", "exists");
        Name name = in.qualifiedName();
        if (known.isStandIn(name)) {
            while (!in.atEnd()) {
                if (in.at("set", "default") || in.next().value().equals("check_option")) {
                    throw FedbException.unsupported("a DEFAULT or a change of check_option is not supported with view "
                            + quoteIdentifier(name.last()) + ", which reads confidential columns");
                }
            }
        }
        mentions.refuseKeywordAfterType("ALTER VIEW");
        mentions.refuseCalls("ALTER VIEW");
        return Commands.RELAY;
    }
}
