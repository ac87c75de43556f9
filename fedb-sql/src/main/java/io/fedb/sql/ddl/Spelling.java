package io.fedb.sql.ddl;

import static io.fedb.sql.Sql.quoteIdentifier;

import io.fedb.protocol.FedbException;
import io.fedb.sql.Database;
import io.fedb.sql.bind.Relations;
import io.fedb.sql.syntax.Cursor;
import io.fedb.sql.syntax.Token;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Fails plain code that uses a name which means nothing, in a statement on a confidential table. The name may be a
 * confidential column misspelt, and the literal or argument beside it a secret. PostgreSQL is sent only the names that may
 * be those of relations and functions.
 */
final class Spelling implements Command.Check {
    private static final String COLUMNS = """
            SELECT relname, attname FROM pg_catalog.pg_class c JOIN pg_catalog.pg_attribute ON attrelid = c.oid
            WHERE relname = ANY ($1::pg_catalog.text::pg_catalog.name[])
            UNION SELECT proname, pg_catalog.unnest(proargnames) FROM pg_catalog.pg_proc
            WHERE proname = ANY ($1::pg_catalog.text::pg_catalog.name[])""";

    private static final Set<String> BEFORE_VERB = Commands.words("begin then else loop");
    private static final Set<String> VERBS = Commands.words("""
            assert begin call close commit continue declare delete execute exit fetch for foreach get if insert lock loop
            move notify open perform raise return rollback set truncate update while""");
    private static final Set<String> BEFORE_OPERAND = Commands.words("""
            ( [ , := => select distinct all where and or not by set on when then else if elsif while assert case return
            returning perform having between like ilike from to""");
    private static final Set<String> BEFORE_RELATION = Commands.words("from join using update into only on , ( .");

    /** Keywords that could name a column, but that also stand where an operand can. */
    private static final Set<String> SYNTAX = Commands.words(
            "between conflict partition rows range groups unbounded current unknown next query found sqlstate sqlerrm new old");

    private static final Pattern IMPLICIT = Pattern.compile("tg_\\w+|column\\d+");

    private final String construct;
    private final List<Token> code;
    private final Set<Integer> values;
    private final Set<String> rowNames;
    private final Set<String> variables = new HashSet<>();
    private final List<Use> uses = new ArrayList<>();

    /** The operands of one statement that it does not itself define, and the names that may supply them. */
    private record Use(List<Integer> operands, Set<String> sources) {}

    /**
     * @param tables the places in the code that name a confidential table
     * @param values those that cannot name any table
     * @param rowNames the names of the confidential tables' rows
     */
    Spelling(
            String construct,
            List<Token> code,
            Set<Integer> tables,
            Set<Integer> values,
            Set<String> rowNames,
            Set<String> parameters) {
        this.construct = construct;
        this.code = code;
        this.values = values;
        this.rowNames = rowNames;
        variables.addAll(parameters);
        boolean declaring = false;
        boolean onTable = false;
        int start = 0;
        for (int i = 0; i <= code.size(); i++) {
            if (i == code.size() || at(i, ";") || (atAny(i, VERBS) && atAny(i - 1, BEFORE_VERB))) {
                if (onTable) {
                    read(start, i);
                }
                start = i;
                onTable = false;
            }
            declaring = at(i, "declare") || (declaring && !at(i, "begin"));
            boolean declared = at(i - 1, "declare") || (declaring && at(i - 1, ";"));
            if (i < code.size() && (declared || at(i - 1, "foreach") || (at(i - 1, "for") && at(i + 1, "in")))) {
                variables.add(code.get(i).value());
                variables.addAll(at(i + 1, "cursor") && at(i + 2, "(") ? namesListedAt(i + 2) : List.of());
            }
            onTable |= tables.contains(i);
        }
    }

    @Override
    public void verify(Database database) {
        Set<String> sources = new HashSet<>();
        uses.forEach(use -> sources.addAll(use.sources()));
        if (sources.isEmpty()) {
            return;
        }
        Map<String, Set<String>> columns = new HashMap<>();
        for (List<@Nullable String> row : database.query(COLUMNS, Relations.array(sources))) {
            columns.computeIfAbsent(String.valueOf(row.get(0)), source -> new HashSet<>())
                    .add(String.valueOf(row.get(1)));
        }
        for (Use use : uses) {
            Set<String> known = new HashSet<>();
            use.sources().forEach(source -> known.addAll(columns.getOrDefault(source, Set.of())));
            for (int operand : use.operands()) {
                String name = code.get(operand).value();
                if (!known.contains(name) && !(mayBeRelation(operand) && columns.containsKey(name))) {
                    throw new FedbException(
                            "42703",
                            "column " + quoteIdentifier(name) + " does not exist, and " + construct
                                    + " is not sent, since a confidential column may be meant");
                }
            }
        }
    }

    private void read(int start, int end) {
        Set<String> defined = new HashSet<>();
        Set<String> sources = new HashSet<>();
        List<Integer> operands = new ArrayList<>();
        boolean hasValues = false;
        for (int i = start; i < end; i++) {
            Token token = code.get(i);
            hasValues |= !token.isIdentifier()
                    ? token.kind() != Token.Kind.OPERATOR && token.kind() != Token.Kind.PUNCTUATION
                    : variables.contains(token.value());
            if (!Cursor.isName(token) || at(i + 1, ".")) {
                continue;
            }
            if (mayBeRelation(i) || at(i + 1, "(")) {
                sources.add(token.value());
            }
            if (i > start && isOperand(i)) {
                operands.add(i);
            } else if (!at(i - 1, ".") && !atAny(i, BEFORE_OPERAND)) {
                defined.add(token.value());
                defined.addAll(namesColumns(i) ? namesListedAt(i + 1) : List.of());
            }
        }
        operands.removeIf(i -> variables.contains(code.get(i).value())
                || defined.contains(code.get(i).value()));
        if (hasValues && !operands.isEmpty()) {
            uses.add(new Use(operands, sources));
        }
    }

    private boolean isOperand(int index) {
        if (at(index - 1, ".")) {
            return index > 1 && rowNames.contains(code.get(index - 2).value()) && !at(index + 1, "(");
        }
        boolean typedLiteral =
                (index + 1 < code.size() && code.get(index + 1).kind() == Token.Kind.STRING) || at(index + 2, "time");
        boolean argumentName = (at(index + 1, "=>") || at(index + 1, ":=")) && !at(index - 1, "set");
        boolean condition = at(index + 1, "then") && (at(index - 1, "when") || at(index - 3, "when"));
        return (atAny(index - 1, BEFORE_OPERAND) || code.get(index - 1).kind() == Token.Kind.OPERATOR)
                && !(at(index + 1, "(") || at(index - 2, "extract") || startsCommonTable(index + 1))
                && !(typedLiteral || argumentName || condition)
                && !atAny(index, SYNTAX)
                && !IMPLICIT.matcher(code.get(index).value()).matches();
    }

    private boolean mayBeRelation(int index) {
        return atAny(index - 1, BEFORE_RELATION)
                && !values.contains(index)
                && (index + 1 == code.size() || code.get(index + 1).kind() != Token.Kind.OPERATOR);
    }

    /** Whether a list of its columns follows the name, which is an alias or that of a WITH query. */
    private boolean namesColumns(int index) {
        if (!at(index + 1, "(")) {
            return false;
        }
        return at(index - 1, "as")
                || at(index - 1, ")")
                || at(index - 1, "ordinality")
                || startsCommonTable(endOfNames(index + 1) + 1);
    }

    private boolean startsCommonTable(int index) {
        return at(index, "as") && (at(index + 1, "(") || at(index + 1, "materialized") || at(index + 1, "not"));
    }

    private List<String> namesListedAt(int open) {
        return code.subList(open, endOfNames(open)).stream().map(Token::value).toList();
    }

    private int endOfNames(int open) {
        int end = open + 1;
        while (end < code.size() && (code.get(end).isIdentifier() || at(end, ","))) {
            end++;
        }
        return end;
    }

    private boolean at(int index, String text) {
        return PlainCode.at(code, index, text);
    }

    private boolean atAny(int index, Set<String> texts) {
        return PlainCode.atAny(code, index, texts);
    }
}
