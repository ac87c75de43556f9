package io.fedb.sql.plan;

import io.fedb.protocol.Type;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import io.fedb.sql.syntax.Publication;
import org.jspecify.annotations.Nullable;

/**
 * A {@code fedb.public} that the driver settles by itself, so that no row has to be read for it.
 *
 * @param value a literal or a parameter, perhaps with a sign or a cast
 * @param flag a literal or a parameter, if there is a flag
 */
record GivenValue(Values values, Node value, @Nullable Node flag) {
    /** Null for any other expression. */
    static @Nullable GivenValue of(Values values, Node written) {
        Publication publication = Publication.of(written);
        if (publication == null
                || !Placement.isValue(publication.value())
                || publication.value().any(part -> part.is(Form.TYPED_LITERAL) || part.is(Form.NULL))) {
            return null;
        }
        Node flag = publication.flag() == null ? null : withoutCasts(publication.flag());
        return flag == null || isReadable(values, flag)
                ? new GivenValue(values, publication.value().bare(), flag)
                : null;
    }

    /** SQL that is NULL unless the value is public. A string takes the column's type. */
    SqlText sql(Type column) {
        return isString(value)
                ? SqlText.of("CAST(").add(sql(value)).add("AS " + Casts.sql(column, -1) + ")")
                : sql(value).parenthesised();
    }

    private SqlText sql(Node part) {
        if (part.children().isEmpty()) {
            return new SqlText().add(flag == null ? values.publish(part) : values.publishIf(part, values.source(flag)));
        }
        return SqlText.of(part.textBefore(0)).add(sql(part.child(0))).add(part.textBefore(1));
    }

    private static Node withoutCasts(Node written) {
        Node flag = written.bare();
        return flag.is(Form.CAST) && flag.typeName().type() == Type.BOOLEAN ? withoutCasts(flag.child(0)) : flag;
    }

    private static boolean isReadable(Values values, Node flag) {
        return flag.is(Form.BOOLEAN)
                || isString(flag)
                || (flag.is(Form.PARAMETER) && values.typeOid(flag) == Type.BOOLEAN.oid());
    }

    private static boolean isString(Node node) {
        return node.is(Form.LITERAL) && LiteralKind.of(node.token()) == LiteralKind.STRING;
    }
}
