package io.fedb.sql.plan;

import io.fedb.protocol.FedbException;
import io.fedb.protocol.Type;
import io.fedb.protocol.plan.Fragment;
import io.fedb.protocol.plan.Script;
import io.fedb.protocol.plan.StepSql;
import io.fedb.protocol.program.Expr;
import io.fedb.protocol.program.Nested;
import io.fedb.protocol.program.Op;
import io.fedb.protocol.program.Operator;
import io.fedb.protocol.program.Program;
import io.fedb.protocol.program.Slot;
import io.fedb.protocol.wire.Field;
import io.fedb.sql.Database;
import io.fedb.sql.catalog.Catalog;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One SQL statement of a plan, with the slots that come before it and the tail that reads its rows. A nested block has
 * a stage too, whose SQL and slots become part of the outermost one.
 */
final class Stage {
    static final int TID_OID = 27;

    /** An alias that no name in the statement can mean. */
    static final String ROW = "\"fedb.row\"";

    /** The protocol's limit. */
    private static final int MAX_PARAMETERS = 65_535;

    /**
     * A column that the statement returns.
     *
     * @param typeOid what PostgreSQL must describe it as
     * @param output see {@link Script.Column#output}
     */
    private record Column(Program.Input input, int typeOid, int output, SqlText sql) {
        static Column plain(Type type, SqlText sql) {
            return new Column(Program.Input.plain(type), type.oid(), Script.Column.BINARY, sql);
        }

        boolean isBigint() {
            return input.partition() > 0 || input.type() == Type.BIGINT;
        }
    }

    final StageSql sql;
    final List<Operator> tail = new ArrayList<>();

    /** What this stage's SQL can evaluate. It narrows once the block's joins are known. */
    Placement placement;

    private final Planning planning;
    private final boolean first;
    private final List<Slot> slots;
    private final Map<Slot, Integer> sharedSlots;
    private final List<Column> columns = new ArrayList<>();
    private final List<Program.Input> inputs = new ArrayList<>();
    private SqlText statement = new SqlText();
    private boolean locking;
    private boolean reporting;
    private boolean sendsTables;
    private int table = Nested.NO_TABLE;

    private Stage(Planning planning, boolean first, List<Slot> slots, Map<Slot, Integer> sharedSlots) {
        this.slots = slots;
        this.sharedSlots = sharedSlots;
        this.placement = planning.placement;
        this.planning = planning;
        this.first = first;
        this.sql = new StageSql(planning, this);
    }

    static Stage first(Planning planning) {
        return new Stage(planning, true, new ArrayList<>(), new HashMap<>());
    }

    /** A stage whose slots read this one's rows. */
    Stage next() {
        return new Stage(planning, false, new ArrayList<>(), new HashMap<>());
    }

    Stage nested(Placement view) {
        Stage stage = new Stage(planning, first, slots, sharedSlots);
        stage.placement = view;
        stage.table = table;
        stage.sql.readTablesLike(sql);
        return stage;
    }

    /** A part of this later stage, whose slots read a table's rows. */
    Stage over(int index) {
        return nested(placement).readFrom(index);
    }

    /** Has this later stage's slots read a table's rows from now on. */
    Stage readFrom(int index) {
        table = index;
        return this;
    }

    /** Adds a slot and gives its index. Each Put is a slot of its own, since each cell gets a fresh FID. */
    int add(Slot own) {
        Slot slot = table == Nested.NO_TABLE ? own : new Slot.OfTable(table, own);
        Integer shared = slot instanceof Slot.Put || slot instanceof Slot.OfTable
                ? null
                : sharedSlots.putIfAbsent(slot, slots.size());
        if (shared != null) {
            return shared;
        }
        slots.add(slot);
        return slots.size() - 1;
    }

    /** SQL for a slot's value: in a later stage, its value for the first row. */
    SqlText value(Slot slot) {
        return first
                ? new SqlText().add(new Fragment.Slot(add(slot), typeOid(slot)))
                : array(slot).parenthesised().add("[1]");
    }

    /** SQL for a later stage's slot, with an element for each row. */
    SqlText array(Slot slot) {
        Type type = Type.ofOid(typeOid(slot));
        return new SqlText().add(new Fragment.Slot(add(slot), type == null ? StepSql.TID_ARRAY_OID : type.arrayOid()));
    }

    Expr.Column readFids(Catalog.Column column, SqlText sql) {
        return read(new Column(
                new Program.Input(column.type(), column.partition()), Type.BIGINT.oid(), Script.Column.BINARY, sql));
    }

    Expr.Column readPlain(Type type, SqlText sql) {
        return read(Column.plain(type, sql));
    }

    /** Reads a plain column that the enclave does not examine. */
    Expr.Column readOpaque(int typeOid, SqlText sql) {
        return read(new Column(Program.Input.plain(Type.OPAQUE), typeOid, Script.Column.BINARY, sql));
    }

    /** Reads a plain column that becomes a result column unexamined. */
    Expr.Column passOn(int output, SqlText sql) {
        return read(new Column(
                Program.Input.plain(Type.OPAQUE), planning.fields.get(output).typeOid(), output, sql));
    }

    /** Adds a column for a join to fill. */
    Expr.Column reserve(Type type) {
        inputs.add(Program.Input.joined(type));
        return new Expr.Column(inputs.size() - 1, type);
    }

    /** Makes the tail get PostgreSQL's rows, even if it reads nothing in them. */
    void countRows() {
        if (columns.isEmpty()) {
            readPlain(Type.BOOLEAN, SqlText.of("true"));
        }
    }

    /** Where a column is in the select list, counting from 1. */
    int position(Expr.Column column) {
        return 1
                + (int) inputs.stream()
                        .limit(column.index())
                        .filter(input -> input.partition() >= 0)
                        .count();
    }

    List<Program.Input> inputs() {
        return List.copyOf(inputs);
    }

    boolean isFirst() {
        return first;
    }

    boolean readsRows() {
        return !columns.isEmpty();
    }

    /** The columns that it reads, under labels that no name in the statement can mean. */
    SqlText selectList() {
        List<SqlText> items = new ArrayList<>();
        columns.forEach(column -> items.add(new SqlText().add(column.sql()).add("AS \"fedb." + items.size() + '"')));
        return SqlText.join(",", items);
    }

    /** The labels of {@link #selectList}. */
    String labels() {
        return String.join(
                ", ",
                IntStream.range(0, columns.size())
                        .mapToObj(i -> "\"fedb." + i + '"')
                        .toList());
    }

    /** Ends the tail with the result columns, unless its rows are those already. */
    void project(List<Expr> outputs) {
        boolean identity = outputs.size() == inputs.size()
                && tail.stream().noneMatch(Operator.Group.class::isInstance)
                && IntStream.range(0, outputs.size())
                        .allMatch(i -> outputs.get(i) instanceof Expr.Column column && column.index() == i);
        if (!identity) {
            tail.add(new Operator.Project(List.copyOf(outputs)));
        }
    }

    void run(SqlText text) {
        statement = text;
    }

    SqlText statement() {
        return statement;
    }

    /** Runs a query under the statement's WITH, after the rows of the program's tables. One snapshot serves them all. */
    void select(SqlText query) {
        sendsTables = first;
        statement = sql.with(planning.root)
                .add(!first || planning.definitions.tables().isEmpty() ? query : Streams.inOrder(streams(query)));
    }

    /** The tables, and then this stage's own query. */
    private List<Streams.Part> streams(SqlText query) {
        List<Streams.Part> parts = new ArrayList<>();
        planning.definitions.tables().forEach((index, table) -> parts.add(table.asStream(index, table.statement)));
        parts.add(asStream(Nested.NO_TABLE, query));
        return parts;
    }

    private Streams.Part asStream(int number, SqlText query) {
        return new Streams.Part(
                number, query, columns.stream().map(Column::isBigint).toList());
    }

    /** All the columns that PostgreSQL returns. */
    private List<Column> returned() {
        if (!sendsTables || planning.definitions.tables().isEmpty()) {
            return columns;
        }
        List<Column> all = new ArrayList<>(
                Collections.nCopies(Streams.shared(streams(statement)), Column.plain(Type.BIGINT, new SqlText())));
        Stream.concat(planning.definitions.tables().values().stream(), Stream.of(this))
                .flatMap(stage -> stage.columns.stream())
                .filter(column -> !column.isBigint())
                .forEach(all::add);
        all.add(Column.plain(Type.INTEGER, new SqlText()));
        return all;
    }

    void lockRows() {
        locking = true;
    }

    /** See {@link Script.Step#reporting}. */
    void reportRows() {
        reporting = true;
    }

    boolean onlyMoves() {
        return tail.stream()
                .allMatch(operator -> operator instanceof Operator.Project project
                        && project.columns().stream().allMatch(Stage::isMoved));
    }

    /** A column, or whichever part an {@link OptionalCell} has. */
    private static boolean isMoved(Expr value) {
        return value instanceof Expr.Column
                || (value instanceof Expr.Call call
                        && call.op() == Op.COALESCE
                        && call.operands().stream().allMatch(Stage::isMoved));
    }

    Program.Stage program() {
        OpaqueValues.check(slots, tail);
        return new Program.Stage(List.copyOf(slots), inputs(), List.copyOf(tail));
    }

    /** Describes the SQL, which settles the types of its lifted strings and confirms those of its columns. */
    Script.Step step(Database database) {
        StepSql rendered = statement.render();
        long probes = slots.stream().filter(Slot.Probe.class::isInstance).count();
        if (rendered.parameters().size() + 3 * probes > MAX_PARAMETERS) {
            throw new FedbException(
                    "54000",
                    "the statement needs more than " + MAX_PARAMETERS
                            + " parameters, counting one for each unique key in each row");
        }
        List<Integer> publicTypes = planning.values.publicTypes();
        Database.Description description = database.describe(rendered.text(), rendered.types(publicTypes));
        for (int i = 0; i < rendered.parameters().size(); i++) {
            if (rendered.parameters().get(i) instanceof Fragment.Parameter parameter) {
                publicTypes.set(parameter.index(), description.parameterTypes().get(i));
            }
        }
        List<Integer> expected = returned().stream().map(Column::typeOid).toList();
        if (!reporting
                && !expected.equals(
                        description.fields().stream().map(Field::typeOid).toList())) {
            throw new Unsupported("a result whose types depend on the values of literals");
        }
        List<Script.Column> described = returned().stream()
                .map(c -> new Script.Column(c.typeOid(), c.output()))
                .toList();
        return new Script.Step(statement.fragments(), described, locking, reporting);
    }

    private Expr.Column read(Column column) {
        columns.add(column);
        inputs.add(column.input());
        return new Expr.Column(inputs.size() - 1, column.input().type());
    }

    private static int typeOid(Slot slot) {

        return slot instanceof Slot.Plain plain
                ? plain.typeOid()
                : slot instanceof Slot.Put ? Type.BIGINT.oid() : Type.UUID.oid();
    }
}
