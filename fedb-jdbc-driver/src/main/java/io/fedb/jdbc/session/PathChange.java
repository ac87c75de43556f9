package io.fedb.jdbc.session;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.wire.Value;
import io.fedb.sql.Statement;
import io.fedb.sql.syntax.Cursor;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Name;
import io.fedb.sql.syntax.Node;
import io.fedb.sql.syntax.Parser;
import io.fedb.sql.syntax.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What one of the application's statements does to its {@link StatedPath}. */
interface PathChange {
    PathChange UNKNOWN = (path, parameters) -> path.forget();

    void apply(StatedPath path, Supplier<List<Value>> parameters);

    static List<PathChange> in(String sql) {
        List<PathChange> changes = new ArrayList<>();
        try {
            for (Statement statement : Statement.split(sql)) {
                read(new Cursor(statement), changes);
            }
        } catch (FedbException unreadable) {
            changes.add(UNKNOWN);
        }
        return changes;
    }

    private static void read(Cursor in, List<PathChange> changes) {
        Token first = in.next();
        switch (first.kind() == Token.Kind.WORD ? first.value() : "") {
            case "begin", "start" -> changes.add((path, parameters) -> path.begin());
            case "commit", "end", "rollback", "abort" -> ending(first, in, changes);
            case "savepoint" -> {
                String name = in.label();
                changes.add((path, parameters) -> path.savepoint(name));
            }
            case "release" -> {
                String name = lastWord(in);
                changes.add((path, parameters) -> path.release(name));
            }
            case "set" -> set(in, changes);
            case "reset" -> {
                String setting = settingName(in);
                changes.add((path, parameters) -> path.reset(setting.equals("all") ? StatedPath.PATH : setting, false));
            }
            case "discard" -> {
                String what = in.label();
                changes.add((path, parameters) -> path.discard(what));
            }
            case "create", "alter", "drop" -> table(first, in, changes);
            case "do" -> {
                if (in.statement()
                        .text()
                        .matches("(?is).*(search_path|set_config|\\b(re)?set\\s+(\\w+\\s+)?"
                                + "(role|schema|authorization|all)\\b).*")) {
                    changes.add(UNKNOWN);
                }
            }
            default -> {
                if (first.is("prepare") && in.at("transaction")) {
                    changes.add((path, parameters) -> path.end(true));
                } else {
                    setConfig(in.statement(), changes);
                }
            }
        }
    }

    private static void ending(Token verb, Cursor in, List<PathChange> changes) {
        in.acceptAny(Set.of("work", "transaction"));
        if (in.at("to")) {
            String name = lastWord(in);
            changes.add((path, parameters) -> path.rollbackTo(name));
        } else if (!in.at("prepared")) {
            changes.add((path, parameters) -> path.end(verb.is("commit") || verb.is("end")));
            if (in.at("and", "chain")) {
                changes.add((path, parameters) -> path.begin());
            }
        }
    }

    private static void set(Cursor in, List<PathChange> changes) {
        boolean local = in.accept("local");
        if (!in.at("session", "authorization")) {
            in.accept("session");
        }
        String setting = settingName(in);
        if (!StatedPath.SETTINGS.contains(setting) || in.at("from", "current")) {
            return;
        }
        if (!in.accept("to")) {
            in.accept("=");
        }
        if (in.accept("default")) {
            changes.add((path, parameters) -> path.reset(setting, local));
        } else {
            List<String> values = in.list(() -> in.next().value());
            in.expectEnd();
            changes.add((path, parameters) -> path.set(setting, values, local));
        }
    }

    private static String settingName(Cursor in) {
        if (in.accept("session", "authorization")) {
            return StatedPath.USER;
        }
        String name = in.accept("schema") ? StatedPath.PATH : in.label().toLowerCase(Locale.ROOT);
        return in.at(".") ? "" : name;
    }

    private static void table(Token verb, Cursor in, List<PathChange> changes) {
        in.accept("or", "replace");
        in.acceptAny(Set.of("global", "local"));
        boolean temporary = in.acceptAny(Set.of("temp", "temporary"));
        if (!in.acceptAny(Set.of("table", "view")) || in.at("all", "in")) {
            return;
        }
        if (!in.accept("if", "not", "exists")) {
            in.accept("if", "exists");
        }
        in.accept("only");
        for (Name name : verb.is("drop") ? in.list(in::qualifiedName) : List.of(in.qualifiedName())) {
            boolean inTemporarySchema = "pg_temp".equals(name.qualifier());
            if (verb.is("create") && (temporary || inTemporarySchema)) {
                while (!in.atEnd() && !in.at("on", "commit", "drop")) {
                    in.skip();
                }
                boolean local = !in.atEnd();
                changes.add((path, parameters) -> path.temporaryTable(name.last(), true, local));
            } else if ((verb.is("drop") || in.at("rename", "to")) && (name.qualifier() == null || inTemporarySchema)) {
                changes.add((path, parameters) -> path.temporaryTable(name.last(), false, false));
            }
        }
    }

    /** A call is followed only where it surely runs once: as an item of a SELECT that has no other clause. */
    private static void setConfig(Statement statement, List<PathChange> changes) {
        if (statement.tokens().stream().noneMatch(token -> token.value().equals("set_config"))) {
            return;
        }
        Node root = Parser.parse(statement);
        boolean bare = root.children().size() == 1
                && root.child(0).is(Form.SELECT)
                && root.child(0).children().size() == 1;
        List<Node> targets = bare ? root.child(0).items(Form.TARGETS) : List.of();
        root.walk(call -> {
            if (call.isCall("set_config") && call.arguments().size() == 3) {
                boolean runsOnce =
                        targets.stream().anyMatch(target -> target.children().contains(call));
                changes.add((path, parameters) -> setConfig(call.arguments(), runsOnce, path, parameters.get()));
            }
        });
    }

    private static void setConfig(List<Node> arguments, boolean runsOnce, StatedPath path, List<Value> parameters) {
        String name = constant(arguments.get(0), parameters);
        String setting = name == null ? "" : name.toLowerCase(Locale.ROOT);
        if (name != null && !StatedPath.SETTINGS.contains(setting)) {
            return;
        }
        String value = constant(arguments.get(1), parameters);
        String local = constant(arguments.get(2), parameters);
        if (!runsOnce || name == null || value == null || local == null) {
            path.forget();
        } else {
            List<String> values = setting.equals(StatedPath.PATH) ? StatedPath.split(value) : List.of(value);
            path.set(setting, values, local.strip().matches("(?i)[ty1\\x01].*|on"));
        }
    }

    /** Null unless the node is a literal or a parameter, perhaps cast. */
    private static @Nullable String constant(Node written, List<Value> parameters) {
        Node node = written.bare();
        if (node.is(Form.PARAMETER)) {
            int index = Integer.parseInt(node.word()) - 1;
            byte[] bytes = index >= 0 && index < parameters.size()
                    ? parameters.get(index).bytes()
                    : null;
            return bytes == null ? null : new String(bytes, UTF_8);
        } else if (node.is(Form.CAST) && node.typeName().modifiers().isEmpty()) {
            return constant(node.child(0), parameters);
        }
        return node.is(Form.LITERAL) || node.is(Form.BOOLEAN) ? node.token().value() : null;
    }

    private static String lastWord(Cursor in) {
        List<Token> tokens = in.statement().tokens();
        return tokens.get(tokens.size() - 1).value();
    }
}
