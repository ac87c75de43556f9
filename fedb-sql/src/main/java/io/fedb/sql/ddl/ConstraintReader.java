package io.fedb.sql.ddl;

import io.fedb.sql.ddl.Constraint.Kind;
import io.fedb.sql.ddl.Constraint.Target;
import io.fedb.sql.syntax.Cursor;
import io.fedb.sql.syntax.Name;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Parses one constraint. A word that it does not know is a syntax error, so that nothing passes unread. */
final class ConstraintReader {
    private static final Set<String> STARTS = Commands.words("constraint check unique primary foreign not");
    private static final List<String[]> ATTRIBUTES = Stream.of(
                    "deferrable",
                    "not deferrable",
                    "initially deferred",
                    "initially immediate",
                    "not valid",
                    "no inherit",
                    "enforced",
                    "not enforced",
                    "match full",
                    "match partial",
                    "match simple")
            .map(words -> words.split(" "))
            .toList();

    private final Cursor in;
    private final int start;
    private final @Nullable String name;
    private final List<String> columns = new ArrayList<>();
    private String body = "";
    private @Nullable Target target;

    ConstraintReader(Cursor in) {
        this.in = in;
        this.start = in.position();
        this.name = in.accept("constraint") ? in.identifier() : null;
    }

    /** Reads what {@code pg_get_constraintdef} gives. */
    static Constraint parse(String sql) {
        Cursor in = Expressions.cursor(sql);
        Constraint constraint = new ConstraintReader(in).ofTable();
        in.expectEnd();
        return constraint;
    }

    static boolean atTableConstraint(Cursor in) {
        return in.atAny(STARTS) || in.at("exclude", "(") || in.at("exclude", "using");
    }

    Constraint ofColumn(String column) {
        if (in.accept("check")) {
            return check();
        }
        columns.add(column);
        if (in.accept("null")) {
            return finish(Kind.NULL);
        } else if (in.accept("not", "null")) {
            return finish(Kind.NOT_NULL);
        } else if (in.accept("default")) {
            int first = in.position();
            in.restrictedExpression();
            body = in.textFrom(first);
            return finish(Kind.DEFAULT);
        } else if (in.accept("collate")) {
            target = new Target(in.qualifiedName(), List.of());
            return finish(Kind.COLLATE);
        } else if (in.accept("generated")) {
            return generated();
        } else if (in.accept("storage") || in.accept("compression")) {
            in.label();
            return finish(Kind.STORAGE);
        }
        return in.at("references") ? references() : finish(keyKind());
    }

    Constraint ofTable() {
        if (in.accept("check")) {
            return check();
        } else if (in.accept("not", "null")) {
            columns.add(in.identifier());
            return finish(Kind.NOT_NULL);
        } else if (in.accept("foreign", "key")) {
            columns.addAll(keyColumns());
            return references();
        } else if (in.accept("exclude")) {
            // Any name in it may be a column.
            while (!in.atEnd() && !in.at(",") && !in.at(")")) {
                if (in.accept("where")) {
                    parenthesised();
                } else {
                    columns.addAll(Expressions.namesInNext(in));
                }
            }
            return finish(Kind.EXCLUDE);
        }
        Kind kind = keyKind();
        if (in.accept("using", "index")) {
            target = new Target(Name.of(in.identifier()), List.of());
        } else {
            columns.addAll(keyColumns());
            if (in.statement().tokens().get(in.position() - 2).is("overlaps")) {
                kind = Kind.EXCLUDE;
            }
        }
        return finish(kind);
    }

    private Kind keyKind() {
        if (in.accept("primary", "key")) {
            return Kind.PRIMARY_KEY;
        }
        in.expect("unique");
        in.accept("nulls", "distinct");
        return in.accept("nulls", "not", "distinct") ? Kind.UNIQUE_NULLS : Kind.UNIQUE;
    }

    private List<String> keyColumns() {
        in.expect("(");
        List<String> names = in.list(() -> {
            if (in.at("period") && in.peek(1).isIdentifier()) {
                in.next();
            }
            return in.identifier();
        });
        in.accept("without", "overlaps");
        in.expect(")");
        return names;
    }

    private Constraint check() {
        parenthesised();
        return finish(Kind.CHECK);
    }

    private Constraint generated() {
        if (!in.accept("by", "default")) {
            in.expect("always");
        }
        in.expect("as");
        if (!in.accept("identity")) {
            parenthesised();
            in.acceptAny(Set.of("stored", "virtual"));
        } else if (in.at("(")) {
            in.skip();
        }
        return finish(Kind.GENERATED);
    }

    private void parenthesised() {
        in.expect("(");
        int first = in.position();
        columns.addAll(Expressions.columns(in.expression()));
        body = in.textFrom(first);
        in.expect(")");
    }

    private Constraint references() {
        in.expect("references");
        target = new Target(in.qualifiedName(), in.at("(") ? keyColumns() : List.of());
        return finish(Kind.FOREIGN_KEY);
    }

    private Constraint finish(Kind kind) {
        int options = in.position();
        boolean more;
        do {
            more = option();
        } while (more);
        return new Constraint(kind, name, List.copyOf(columns), body, in.textFrom(options), target, in.textFrom(start));
    }

    private boolean option() {
        if (in.at("include", "(") || in.at("with", "(")) {
            in.next();
            in.skip();
        } else if (in.accept("using", "index", "tablespace")) {
            in.identifier();
        } else if (in.accept("on", "delete") || in.accept("on", "update")) {
            boolean setsColumns = in.accept("set");
            in.accept("no");
            in.label();
            if (setsColumns && in.at("(")) {
                in.identifierList();
            }
        } else {
            return ATTRIBUTES.stream().anyMatch(in::accept);
        }
        return true;
    }
}
