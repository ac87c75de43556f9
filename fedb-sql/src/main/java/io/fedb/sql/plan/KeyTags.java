package io.fedb.sql.plan;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.Type;
import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Op;
import io.fedb.sql.Plan;
import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.catalog.TagIndex;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import io.fedb.sql.syntax.Parser;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/** The values that make up a row's tag for a key with expressions, a predicate or NULLS NOT DISTINCT. */
final class KeyTags {
    /** A date, perhaps with a time, that has no zone. */
    private static final Pattern LOCAL_TIME = Pattern.compile("\\s*\\d[\\d-]*([ T]+[\\d:.]+)?( BC)?\\s*");

    private static final List<String> CLOCKS =
            List.of("current_date", "current_time", "current_timestamp", "localtime", "localtimestamp");

    private final Planning planning;
    private final Compiler compiler;

    /** What the columns hold. However that was computed, it is stored and does not change. */
    private final Set<Expr> stored = Collections.newSetFromMap(new IdentityHashMap<>());

    private KeyTags(Planning planning, Compiler.Row row) {
        this.planning = planning;
        this.compiler = new Compiler(planning, node -> {
            Term column = node.is(Form.COLUMN) ? row.supply(node) : null;
            return column == null ? null : Nesting.through(column, this::noteStored);
        });
    }

    private Expr noteStored(Expr value) {
        stored.add(value);
        return value;
    }

    /** If any of them is NULL, the row is outside the key. */
    static List<Expr> values(Planning planning, Compiler.Row row, Catalog.Key key) {
        return new KeyTags(planning, row).values(key);
    }

    static List<Node> parts(Catalog.Key key) {
        return TagIndex.expressions(key).stream().map(Parser::parseExpression).toList();
    }

    private List<Expr> values(Catalog.Key key) {
        List<Expr> values = new ArrayList<>();
        for (Node part : parts(key)) {
            Expr value = immutable(part, key).expr();
            if (key.kind() == Catalog.KeyKind.NULLS_NOT_DISTINCT) {
                Type type = value.type();
                values.add(new Expr.Call(Op.IS_NULL, Type.BOOLEAN, value));
                values.add(new Expr.Call(
                        Op.COALESCE,
                        type,
                        value,
                        planning.values.constant(anyValue(type), type).expr()));
            } else {
                values.add(value);
            }
        }
        String predicate = key.predicate();
        if (predicate != null) {
            Expr inside = immutable(Parser.parseExpression(predicate), key).as(Type.BOOLEAN);
            values.replaceAll(
                    value -> new Expr.Call(Op.CASE, value.type(), inside, value, new Expr.Null(value.type())));
        }
        return values;
    }

    /** Every session must give a row the same tag, whatever its clock and its time zone. */
    private Term immutable(Node node, Catalog.Key key) {
        if (node.any(part -> part.isCall("now") || CLOCKS.stream().anyMatch(part.token()::is))) {
            throw mutable(key);
        }
        Term term = compiler.term(node);
        if (readsSessionZone(term.expr())) {
            throw mutable(key);
        }
        return term;
    }

    private boolean readsSessionZone(Expr expr) {
        if (stored.contains(expr)) {
            return false;
        } else if (expr instanceof Expr.Argument argument) {
            Plan.Secret secret = planning.values.secretOf(argument);
            return secret.source().equals(new Plan.Source.Zone(null))
                    || (argument.type() == Type.TIMESTAMPTZ
                            && secret.source() instanceof Plan.Source.Constant constant
                            && LOCAL_TIME.matcher(constant.text()).matches());
        }
        return expr instanceof Expr.Call call && call.operands().stream().anyMatch(this::readsSessionZone);
    }

    private static FedbException mutable(Catalog.Key key) {
        return new FedbException(
                "42P17", "key \"" + key.name() + "\" cannot depend on the time or on the session's time zone");
    }

    /** Stands for NULL, beside a mark that tells the two apart. Stored tags depend on it. */
    private static String anyValue(Type type) {
        return switch (type) {
            case DATE, TIMESTAMP, TIMESTAMPTZ -> "epoch";
            case TIME -> "00:00";
            case UUID -> "0".repeat(32);
            default -> "0";
        };
    }
}
