package io.fedb.sql.ddl;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.Type;
import io.fedb.sql.Plan;
import io.fedb.sql.Planner;
import io.fedb.sql.Sql;
import io.fedb.sql.Statement;
import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.catalog.Catalog.Table;
import io.fedb.sql.syntax.Lexer;
import io.fedb.sql.syntax.Token;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The literals that a definition reads as timestamptz in the session's time zone, and never as anything else. PostgreSQL
 * reads them once, and the catalog keeps text, so they must be given that zone.
 */
final class Moments {
    private static final Pattern WITHOUT_ZONE =
            Pattern.compile("\\s*\\d{4,}-?\\d\\d?-?\\d\\d?([ T]+\\d\\d?:\\d\\d(:\\d\\d(\\.\\d*)?)?)?\\s*");

    private static final String OFFSETS = """
            SELECT DISTINCT pg_catalog.to_char(moment, 'OF')
            FROM pg_catalog.generate_series(timestamptz '1900-01-01', '2040-01-01', '3 months') moment""";

    private final Set<String> texts = new HashSet<>();
    private final String zone;

    Moments(Statement statement, Planner planner, Tables tables) {
        if (statement.literals().stream()
                .anyMatch(literal -> WITHOUT_ZONE.matcher(literal.value()).matches())) {
            Planner.Prepared prepared = planner.prepare(statement, List.of(), "", tables.session());
            if (prepared != null) {
                find(prepared);
            }
        }
        zone = texts.isEmpty() ? "" : zone(tables);
    }

    static String inDefault(String column, String expression, TableEdit edit) {
        String update = "UPDATE " + edit.sql() + " SET " + Sql.quoteIdentifier(column) + " = (" + expression + ")";
        return on(edit, update).pinAll(expression);
    }

    static String inCheck(String condition, TableEdit edit) {
        return on(edit, "SELECT 1 FROM " + edit.sql() + " WHERE (" + condition + ")")
                .pinAll(condition);
    }

    /** The literal with its zone, or null if it needs none. */
    @Nullable
    String pin(Token literal) {
        String text = literal.value();
        return literal.kind() == Token.Kind.STRING && texts.contains(text)
                ? Sql.quoteLiteral(text + (text.contains(":") ? " " : " 00:00 ") + zone)
                : null;
    }

    private static Moments on(TableEdit edit, String sql) {
        Table table = edit.table();
        Table withoutRules = new Table(table.schema(), table.name(), table.columns(), List.of(), List.of());
        Planner planner = new Planner(new Catalog(0, List.of(withoutRules)), Set.of());
        return new Moments(Statement.split(sql).get(0), planner, edit.tables());
    }

    private String pinAll(String expression) {
        StringBuilder result = new StringBuilder();
        int copied = 0;
        for (Token token : Lexer.tokens(expression)) {
            String pinned = pin(token);
            if (pinned != null) {
                result.append(expression, copied, token.start()).append(pinned);
                copied = token.end();
            }
        }
        return result.append(expression, copied, expression.length()).toString();
    }

    private void find(Planner.Prepared prepared) {
        Plan plan = prepared.plan();
        List<Token> literals = prepared.statement().literals();
        Set<String> others = new HashSet<>();
        for (Plan.Secret secret : plan.secretValues()) {
            if (secret.source() instanceof Plan.Source.Literal literal) {
                (secret.type() == Type.TIMESTAMPTZ ? texts : others)
                        .add(literals.get(literal.index()).value());
            }
        }
        for (int i = 0; i < plan.publicValues().size(); i++) {
            if (plan.publicValues().get(i) instanceof Plan.Source.Literal literal) {
                (plan.script().parameterTypes().get(i) == Type.TIMESTAMPTZ.oid() ? texts : others)
                        .add(literals.get(literal.index()).value());
            }
        }
        texts.removeIf(
                text -> others.contains(text) || !WITHOUT_ZONE.matcher(text).matches());
    }

    /** In a literal, a name without a slash could be an abbreviation. */
    private static String zone(Tables tables) {
        String name = tables.string("SHOW TimeZone");
        List<String> spellings = name.contains("/") ? List.of(name) : tables.strings(OFFSETS);
        if (spellings.size() != 1) {
            throw FedbException.unsupported("under time zone \"" + name
                    + "\", a timestamptz literal that is kept beside confidential columns must state its own zone");
        }
        return spellings.get(0);
    }
}
