package io.fedb.sql.plan;

import io.fedb.protocol.Type;
import io.fedb.protocol.plan.Fragment;
import io.fedb.protocol.plan.Script;
import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Nested;
import io.fedb.protocol.program.Program;
import io.fedb.protocol.program.Slot;
import io.fedb.sql.Plan;
import io.fedb.sql.Statement;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The values that each request brings: sealed ones for the enclave, and public ones for PostgreSQL. */
final class Values {
    private record Argument(Plan.Secret secret, Program.ArgumentType type) {}

    private final Statement statement;
    private final List<Integer> parameterTypes;
    private final Map<Integer, Integer> literalIndexes = new HashMap<>();
    private final Map<Argument, Integer> arguments = new LinkedHashMap<>();
    private final Map<Plan.Source, Integer> publicValues = new LinkedHashMap<>();
    private final List<Integer> publicTypes = new ArrayList<>();
    private final Set<Integer> read = new HashSet<>();
    private final Set<Integer> pinned = new HashSet<>();
    private final Set<Slot> withheld = new HashSet<>();

    Values(Statement statement, List<Integer> parameterTypes) {
        this.statement = statement;
        this.parameterTypes = parameterTypes;
        statement.literals().forEach(literal -> literalIndexes.put(literal.start(), literalIndexes.size()));
    }

    /** The type OID of a PARAMETER. */
    int typeOid(Node parameter) {
        return parameterTypes.get(Integer.parseInt(parameter.word()) - 1);
    }

    /** A LITERAL or a PARAMETER, for the enclave. */
    Term term(Node node) {
        if (node.is(Form.LITERAL)) {
            return term(source(node), LiteralKind.of(node.token()).type());
        }
        Type type = Type.ofOid(typeOid(node));
        if (type == null) {
            throw new Unsupported("a parameter of the type with OID " + Integer.toUnsignedString(typeOid(node)));
        }
        return term(source(node), type);
    }

    /** A string LITERAL that is read as the type. */
    Term typed(Node literal, Type type) {
        return term(source(literal), type);
    }

    /** A string LITERAL that is read as an interval with these fields. */
    Term interval(Node literal, String fields) {
        return term(new Plan.Source.Interval(source(literal), fields), Type.INTERVAL);
    }

    /** The rules of the session's time zone. */
    Expr sessionZone() {
        return term(new Plan.Source.Zone(null), Type.BYTEA).expr();
    }

    /** The rules of the time zone that a LITERAL or a PARAMETER names. */
    Expr namedZone(Node name) {
        if (!(name.is(Form.LITERAL) || name.is(Form.PARAMETER))
                || !term(name).ownType().isText()) {
            throw new Unsupported("a time zone that is not named by a literal or a parameter");
        }
        return term(new Plan.Source.Zone(source(name)), Type.BYTEA).expr();
    }

    Expr compiled(Plan.Source.Pattern pattern) {
        return term(pattern, Type.BYTEA).expr();
    }

    Term constant(String text, Type type) {
        return term(new Plan.Source.Constant(text), type);
    }

    /** A LITERAL or a PARAMETER that is an array, whose elements are read as one type and used as another. */
    Expr array(Node node, Type element, Type target) {
        return argument(source(node), element, new Program.ArgumentType(target, true));
    }

    /** All those so far, whether or not an expression has kept them. */
    List<Expr.Argument> arguments() {
        return arguments.entrySet().stream()
                .map(entry -> new Expr.Argument(
                        entry.getValue(), entry.getKey().type().type()))
                .toList();
    }

    /** Where an argument's value comes from. */
    Plan.Secret secretOf(Expr.Argument argument) {
        return List.copyOf(arguments.keySet()).get(argument.index()).secret();
    }

    /** A LITERAL or a PARAMETER, for PostgreSQL. */
    Fragment publish(Node node) {
        return publish(node, source(node));
    }

    /** The same, or a BOOLEAN, which PostgreSQL gets only if the flag is true. */
    Fragment publishIf(Node node, Plan.Source flag) {
        return publish(node, new Plan.Source.Flagged(source(node), flag));
    }

    /** Records that the slot is NULL whenever PostgreSQL gets the value of a {@link #publishIf}. */
    void storesWithheld(Slot put) {
        withheld.add(put);
    }

    private Fragment publish(Node node, Plan.Source value) {
        return new Fragment.Parameter(publicValues.computeIfAbsent(value, source -> {
            Type literal = node.is(Form.LITERAL) ? LiteralKind.of(node.token()).type() : Type.BOOLEAN;
            publicTypes.add(node.is(Form.PARAMETER) ? typeOid(node) : literal == null ? 0 : literal.oid());
            return publicTypes.size() - 1;
        }));
    }

    /** Records that the plan holds only for this LITERAL's value. */
    void pin(Node literal) {
        if (source(literal) instanceof Plan.Source.Literal own) {
            pinned.add(own.index());
        }
    }

    /** The types of the public values. A string's is 0 until PostgreSQL has chosen it. */
    List<Integer> publicTypes() {
        return publicTypes;
    }

    Plan plan(
            List<Script.Step> steps,
            List<Nested> nested,
            List<Program.Stage> stages,
            boolean pipelined,
            boolean onlyReads,
            List<Plan.Output> outputs,
            List<String> preconditions) {
        read.removeAll(pinned);
        return new Plan(
                new Script(List.copyOf(publicTypes), steps, pipelined, onlyReads),
                new Program(arguments.keySet().stream().map(Argument::type).toList(), nested, stages),
                parameterTypes,
                List.copyOf(publicValues.keySet()),
                arguments.keySet().stream().map(Argument::secret).toList(),
                outputs,
                Collections.unmodifiableSet(read),
                preconditions,
                onlyFlagged(stages));
    }

    private boolean onlyFlagged(List<Program.Stage> stages) {
        return stages.size() == 1
                && stages.get(0).inputs().isEmpty()
                && !withheld.isEmpty()
                && withheld.containsAll(stages.get(0).slots());
    }

    private Term term(Plan.Source source, @Nullable Type type) {
        return new Term(
                type,
                Collating.DEFAULT,
                target -> type == null || Casts.inDriver(type, target)
                        ? argument(source, type == null ? target : type, new Program.ArgumentType(target, false))
                        : null);
    }

    private Expr argument(Plan.Source source, Type readAs, Program.ArgumentType type) {
        int index =
                arguments.computeIfAbsent(new Argument(new Plan.Secret(source, readAs), type), a -> arguments.size());
        return new Expr.Argument(index, type.type());
    }

    /** A literal of a DEFAULT or a CHECK is not in the statement, and is the same for every request. */
    Plan.Source source(Node node) {
        if (node.is(Form.PARAMETER)) {
            return new Plan.Source.Parameter(Integer.parseInt(node.word()) - 1);
        } else if (node.is(Form.BOOLEAN)) {
            return new Plan.Source.Constant(node.word());
        } else if (!node.statement().equals(statement)) {
            return new Plan.Source.Constant(node.token().value());
        }
        int index = Objects.requireNonNull(literalIndexes.get(node.token().start()));
        read.add(index);
        return new Plan.Source.Literal(index);
    }
}
