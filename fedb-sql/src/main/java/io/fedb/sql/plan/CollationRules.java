package io.fedb.sql.plan;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.Type;
import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Op;
import io.fedb.protocol.program.TextRules;
import io.fedb.protocol.wire.Answer;
import io.fedb.sql.Collations;
import io.fedb.sql.Database;
import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.syntax.Name;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Tells the enclave how to order text, or change its case, as a statement's collations would; or refuses. */
final class CollationRules {
    private final Database database;
    private final Map<Integer, Catalog.Collation> byOid = new HashMap<>();
    private final Map<Name, Collating> byName = new HashMap<>();
    private final Map<Catalog.Order, CollationLibrary> libraries = new HashMap<>();

    CollationRules(Database database) {
        this.database = database;
    }

    Collating ofOid(int oid) {
        return oid == 0 || oid == Collations.DEFAULT_OID ? Collating.DEFAULT : new Collating(lookUp(oid), false);
    }

    Collating named(Name name) {
        return byName.computeIfAbsent(name, key -> {
            String oid = database.query("SELECT pg_catalog.to_regcollation($1)::pg_catalog.oid", name.sql())
                    .get(0)
                    .get(0);
            if (oid == null) {
                throw new FedbException("42704", "collation \"" + name + "\" does not exist");
            }
            return new Collating(lookUp((int) Answer.number(oid)), true);
        });
    }

    Collating combine(Collating first, Collating second) {
        return first.and(second, () -> lookUp(Collations.DEFAULT_OID));
    }

    Collating combine(List<Term> terms) {
        return terms.stream().map(Term::collating).reduce(Collating.DEFAULT, this::combine);
    }

    /** Whether values order as they are, without {@link #orderKey}. PostgreSQL ranks the plain ones that do not. */
    boolean canOrder(Type type, Collating collating) {
        return !type.isText() || resolve(collating).codePointOrder();
    }

    /** What to compare or sort by, in place of the value. Equality never needs it. */
    Expr orderKey(Expr value, Collating collating) {
        int order = order(value.type(), collating);
        return order == TextRules.CODE_POINT_ORDER
                ? value
                : new Expr.Call(Op.SORT_KEY, Type.BYTEA, order, List.of(value));
    }

    /** The {@link TextRules} order of values of the type. */
    int order(Type type, Collating collating) {
        if (!type.isText()) {
            return TextRules.CODE_POINT_ORDER;
        }
        Catalog.Collation collation = resolve(collating);
        String construct = "ordering text under collation \"" + collation.name() + "\"";
        return switch (collation.order()) {
            case CODE_POINT -> TextRules.CODE_POINT_ORDER;
            case LIBC_EN_US -> option(libc(), construct);
            case ICU_ROOT -> option(icu(), construct);
            case UNKNOWN -> throw new Unsupported(construct);
        };
    }

    /** The option for {@link Op#UPPER} and {@link Op#LOWER}. */
    int caseOption(Collating collating) {
        Catalog.Collation collation = resolve(collating);
        String construct = "changing case under collation \"" + collation.name() + "\"";
        return switch (collation.caseRule()) {
            case ASCII -> Op.ASCII_CASE;
            case UNICODE -> Op.UNICODE_CASE;
            case ICU_ROOT -> option(icu(), construct);
            case UNKNOWN -> throw new Unsupported(construct);
        };
    }

    private static int option(CollationLibrary library, String construct) {
        Integer option = library.option();
        if (option == null) {
            throw new Unsupported(construct + " (" + library.description() + ")");
        }
        return option;
    }

    private CollationLibrary libc() {
        return libraries.computeIfAbsent(Catalog.Order.LIBC_EN_US, key -> CollationLibrary.libc(database));
    }

    private CollationLibrary icu() {
        return libraries.computeIfAbsent(Catalog.Order.ICU_ROOT, key -> CollationLibrary.icu(database));
    }

    private Catalog.Collation resolve(Collating collating) {
        Catalog.Collation collation = collating.collation();
        return collation == null ? lookUp(Collations.DEFAULT_OID) : collation;
    }

    private Catalog.Collation lookUp(int oid) {
        return byOid.computeIfAbsent(oid, key -> Collations.of(oid, database));
    }
}
