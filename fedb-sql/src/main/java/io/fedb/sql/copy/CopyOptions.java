package io.fedb.sql.copy;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fedb.protocol.FedbException;
import io.fedb.sql.syntax.Cursor;
import io.fedb.sql.syntax.Token;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** The options of a COPY, in either of PostgreSQL's syntaxes. */
public final class CopyOptions {
    private static final Set<String> CSV_ONLY =
            Set.of("quote", "escape", "force_quote", "force_not_null", "force_null");
    private static final Set<String> OTHERS = Set.of("format", "delimiter", "null", "header", "encoding", "freeze");
    private static final Set<String> TRUE = Set.of("true", "on", "1");
    private static final Set<String> FALSE = Set.of("false", "off", "0");

    final List<String> columns;
    final CopyEncoding encoding;
    final boolean csv;
    final boolean header;
    final boolean matchHeader;
    final byte delimiter;
    final byte quote;
    final byte escape;
    final byte[] nullText;
    final boolean[] forceQuote;
    final boolean[] forceNotNull;
    final boolean[] forceNull;

    private final boolean binary;
    private final Map<String, List<String>> given = new HashMap<>();

    CopyOptions(Cursor in, boolean from, List<String> columns) {
        this.columns = columns;
        in.accept("with");
        if (in.accept("(")) {
            in.list(() -> add(in.label(), arguments(in)));
            in.expect(")");
        } else {
            readOldSyntax(in);
        }
        if (!from || !in.at("where")) {
            in.expectEnd();
        }

        String format = value("format", "text");
        csv = format.equals("csv");
        binary = format.equals("binary");
        require(csv || binary || format.equals("text"), "22023", "the COPY format must be text, csv or binary");
        String headerChoice = value("header", "false").toLowerCase(Locale.ROOT);
        matchHeader = from && headerChoice.equals("match");
        header = matchHeader || TRUE.contains(headerChoice);
        require(header || FALSE.contains(headerChoice), "42601", "COPY's header must be a boolean, or match");
        delimiter = character("delimiter", csv ? "," : "\t");
        quote = character("quote", "\"");
        escape = character("escape", value("quote", "\""));
        nullText = value("null", csv ? "" : "\\N").getBytes(UTF_8);
        forceQuote = flags("force_quote", !from);
        forceNotNull = flags("force_not_null", from);
        forceNull = flags("force_null", from);
        encoding = CopyEncoding.named(value("encoding", "utf8"));
        require(from || encoding.isUtf8(), "0A000", unsupported("output in an encoding other than UTF8"));
        validate();
    }

    public boolean isBinary() {
        return binary;
    }

    public int width() {
        return columns.size();
    }

    private void validate() {
        for (String name : given.keySet()) {
            require(OTHERS.contains(name) || CSV_ONLY.contains(name), "0A000", unsupported("the option " + name));
            require(csv || !CSV_ONLY.contains(name), "0A000", "COPY's " + name + " needs the format csv");
        }
        boolean textual = header || given.containsKey("delimiter") || given.containsKey("null");
        require(!binary || !textual, "42601", "a binary COPY takes no header, delimiter or null");
        String reserved = csv ? "\r\n" + (char) quote : "\r\n\\.abcdefghijklmnopqrstuvwxyz0123456789";
        require(reserved.indexOf(delimiter) < 0, "22023", "COPY cannot use this delimiter");
        String forbidden = "\r\n" + (char) delimiter + (csv ? String.valueOf((char) quote) : "");
        require(
                value("null", "").chars().noneMatch(c -> forbidden.indexOf(c) >= 0),
                "22023",
                "COPY's null cannot hold a line end, the delimiter or the quote");
    }

    private void readOldSyntax(Cursor in) {
        while (!in.atEnd() && !in.at("where")) {
            if (in.at("csv") || in.at("binary")) {
                add("format", List.of(in.next().value()));
            } else if (in.accept("force")) {
                String name = in.accept("not", "null") ? "force_not_null" : "force_" + in.label();
                add(name, in.accept("*") ? columns : in.list(in::identifier));
            } else if (in.at("header") || in.at("freeze")) {
                add(in.label(), List.of("true"));
            } else {
                String name = in.label();
                in.accept("as");
                if (in.peek().kind() != Token.Kind.STRING) {
                    throw in.syntaxError();
                }
                add(name, List.of(in.next().value()));
            }
        }
    }

    private List<String> arguments(Cursor in) {
        if (in.at(",") || in.at(")") || in.atEnd()) {
            return List.of("true");
        }
        if (in.at("(")) {
            return in.identifierList();
        }
        return in.accept("*") ? columns : List.of(in.next().value());
    }

    private String add(String name, List<String> arguments) {
        require(given.put(name, arguments) == null, "42601", "COPY's option " + name + " is given twice");
        return name;
    }

    private String value(String name, String otherwise) {
        return given.getOrDefault(name, List.of(otherwise)).get(0);
    }

    private byte character(String name, String otherwise) {
        byte[] bytes = value(name, otherwise).getBytes(UTF_8);
        require(bytes.length == 1, "0A000", "COPY's " + name + " must be a single one-byte character");
        return bytes[0];
    }

    private boolean[] flags(String name, boolean allowed) {
        List<String> named = given.getOrDefault(name, List.of());
        require(allowed || named.isEmpty(), "0A000", "COPY's " + name + " does not apply in this direction");
        require(columns.containsAll(named), "42P10", "COPY's " + name + " names a column that is not copied");
        boolean[] flags = new boolean[columns.size()];
        for (int i = 0; i < flags.length; i++) {
            flags[i] = named.contains(columns.get(i));
        }
        return flags;
    }

    private static String unsupported(String what) {
        return "COPY with " + what + " is not supported with confidential columns";
    }

    private static void require(boolean condition, String sqlState, String message) {
        if (!condition) {
            throw new FedbException(sqlState, message);
        }
    }
}
