package io.fedb.sql.plan;

import io.fedb.protocol.Fid;
import io.fedb.protocol.Type;
import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Op;
import io.fedb.protocol.program.Slot;
import io.fedb.sql.bind.Attribute;
import io.fedb.sql.bind.Bindings;
import io.fedb.sql.bind.Secrecy;
import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Name;
import io.fedb.sql.syntax.Node;
import io.fedb.sql.syntax.Publication;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A value that may be public, on its way into an OPTIONAL column and its companion. It reaches PostgreSQL from the
 * driver if it is a {@link GivenValue}, and otherwise from the enclave. Where it holds a secret, it is never
 * PostgreSQL's word that makes it public.
 */
final class PublicValue {
    record Cells(Cell column, Cell companion) {}

    private final Planning planning;
    private final Handover handover;
    private final Catalog.Column column;
    private final Function<Node, Term> terms;
    private final UnaryOperator<Expr> guard;
    private final Node value;
    private final @Nullable Node flag;
    private final @Nullable GivenValue given;

    /** Whether the value is a cell that stays as public or confidential as it is. */
    private final boolean kept;

    /** The guard makes an expression NULL for the rows that the write leaves alone. */
    PublicValue(
            Handover handover,
            Catalog.Column column,
            Node written,
            Function<Node, Term> terms,
            UnaryOperator<Expr> guard) {
        this.planning = handover.planning;
        this.handover = handover;
        this.column = column;
        this.terms = terms;
        this.guard = guard;
        Publication publication = Publication.of(written);
        this.value = (publication == null ? written : publication.value()).bare();
        this.flag = publication == null ? null : publication.flag();
        this.given = GivenValue.of(planning.values, written);
        this.kept = publication == null || planning.bindings.keepsKind(publication);
    }

    /** True of {@code fedb.public}, and of an upsert's {@code c = excluded.c}, which takes the cell as it was proposed. */
    static boolean applies(Bindings bindings, Node written, Catalog.Column column) {
        Node value = written.bare();
        Attribute source = value.is(Form.COLUMN) && column.isOptional() ? bindings.attribute(value) : null;
        return Publication.isCall(value)
                || (source != null
                        && source.table() == null
                        && source.definitions().isEmpty()
                        && value.name().equals(Name.of("excluded", column.name())));
    }

    /** Has the enclave evaluate the flags that the statement lists beside their values, as in {@code (VALUES (?, ?))}. */
    static void concealListedFlags(Node root, Bindings bindings, Secrecy secrecy) {
        root.walk(node -> {
            if (Publication.isCall(node)
                    && node.children().size() == 2
                    && isListed(bindings, node.child(0), node.child(1))) {
                secrecy.conceal(node.child(1));
            }
        });
    }

    /** The value itself, public or not. */
    Term term() {
        return terms.apply(value);
    }

    /**
     * The supplier compiles the value as the column is to have it.
     *
     * @param ruled whether a key or a CHECK reads the column, so that PostgreSQL must store just what the enclave has
     */
    Cells cells(Supplier<Expr> stored, boolean ruled) {
        if (given != null && !(ruled && isFormatted())) {
            SqlText shown = given.sql(column.type());
            Cells cells = cells(
                    Cell.composed(null, (stage, slots) -> shown),
                    flag == null ? null : unless(condition(), stored.get()));
            Stream.ofNullable(cells.column().slot()).forEach(planning.values::storesWithheld);
            return cells;
        }
        Expr whole = stored.get();
        if (whole instanceof Expr.Null) {
            return new Cells(Cell.NULL, Cell.NULL);
        } else if (kept) {
            Expr shown = Casts.fit(
                    Op.FIT, terms.apply(Publication.publicPart(value)).as(column.type()), column.typeModifier());
            return cells(handOver(shown), when(Predicates.call(Op.IS_NULL, shown), whole));
        }
        requirePlain();
        return flag == null
                ? cells(handOver(whole), null)
                : cells(handOver(when(condition(), whole)), unless(condition(), whole));
    }

    private Cells cells(Cell shown, @Nullable Expr hidden) {
        Slot put = hidden == null ? null : new Slot.Put(column.partition(), guard.apply(hidden));
        Cell.Writer fidOrMark = (stage, slots) -> SqlText.of("CASE WHEN")
                .add(shown.sql(stage, slots))
                .add("IS NOT NULL THEN " + Fid.publicMark(column.partition()) + " ELSE")
                .add(put == null ? SqlText.of("NULL") : slots.apply(put))
                .add("END");
        return new Cells(Cell.composed(put, fidOrMark), shown);
    }

    /** Whether the value becomes text in a way that the session's settings can change, as a float's digits. */
    private boolean isFormatted() {
        Type own = term().type();
        return own != null && column.type().isText() && !Casts.inEnclave(own, column.type());
    }

    private Cell handOver(Expr shown) {
        handover.source.stage.countRows();
        return Cell.of(handover.slot(guard.apply(shown)));
    }

    /** The value's own literals and parameters may be shown only by a flag that the enclave has from the driver. */
    private void requirePlain() {
        boolean trusted = flag != null
                && (Placement.isConstant(flag)
                        || (isListed(planning.bindings, value, flag) && planning.placement.isHidden(flag)));
        if (trusted) {
            handover.requirePlain(value, part -> false);
            return;
        }
        for (Node part : flag == null ? List.of(value) : List.of(value, flag)) {
            if (planning.bindings.sources(part).stream().anyMatch(source -> source.any(planning.secrecy::isSecret))) {
                throw new Unsupported("fedb.public of a literal or a parameter, with a flag that PostgreSQL computes,");
            }
            handover.requirePlain(part);
        }
    }

    /** Whether the flag is a column of constants, and the value reads only the same row. */
    private static boolean isListed(Bindings bindings, Node value, Node flag) {
        Attribute listed = flag.bare().is(Form.COLUMN) ? bindings.attribute(flag) : null;
        if (listed == null
                || listed.position() < 0
                || !listed.definitions().stream().allMatch(Placement::isConstant)) {
            return false;
        }
        Set<Attribute> read = bindings.reads(value, part -> false);
        return !read.isEmpty() && read.stream().allMatch(other -> Objects.equals(other.home(), listed.home()));
    }

    private Expr condition() {
        return terms.apply(Objects.requireNonNull(flag)).as(Type.BOOLEAN);
    }

    private static Expr when(Expr condition, Expr value) {
        return new Expr.Call(Op.CASE, value.type(), condition, value, new Expr.Null(value.type()));
    }

    private static Expr unless(Expr condition, Expr value) {
        return new Expr.Call(Op.CASE, value.type(), condition, new Expr.Null(value.type()), value);
    }
}
