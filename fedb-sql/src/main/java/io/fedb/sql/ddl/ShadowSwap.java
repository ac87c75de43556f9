package io.fedb.sql.ddl;

import static io.fedb.sql.Sql.quoteIdentifier;

import io.fedb.protocol.FedbException;
import io.fedb.sql.catalog.Catalog.Column;
import io.fedb.sql.catalog.Catalog.Table;
import io.fedb.sql.catalog.Catalog.TableName;
import io.fedb.sql.catalog.Layout;
import io.fedb.sql.ddl.Conversion.Step;
import io.fedb.sql.ddl.ConversionSession.Member;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Puts a complete shadow in its table's place, and drops the table. Nothing under the lock reads all the rows. */
record ShadowSwap(ConversionSession work, ShadowRows rows) {
    /** The changes that may be applied under the lock. It doubles at each setback, so that bulk writers cannot win. */
    private static final long BACKLOG = 5000;

    void attempt(Mentions mentions) {
        Conversion conversion = work.conversion();
        Tables tables = new Tables(work.session());
        TableEdit source = new TableEdit(tables, conversion.schema(), conversion.table());
        List<String> plain = conversion.columns().stream()
                .filter(column -> !source.isConfidential(column))
                .toList();
        // The slow searches come ahead of the locks.
        new TableLocks(work).stopVacuum(List.of(conversion.sql()));
        ConversionObstacles obstacles = new ConversionObstacles(work);
        obstacles.refuseAny(source, plain);
        if (!new TableLocks(work).tryForSwap()) {
            return;
        }
        if (rows.isBehindBy(BACKLOG << Math.min(Integer.parseInt(work.progress("setbacks")), 30))) {
            work.updateProgress("setbacks = setbacks + 1");
            return;
        }
        work.requireUnchanged();
        obstacles.refuseWhatWouldBeLost(source);
        rows.applyLog();
        work.set("enable_seqscan", "on");

        List<Member> members = work.members();
        Table model = model(tables, source.table(), members.get(0).shadow(), plain);
        exchange(members);
        Set<TableName> gone = members.stream()
                .flatMap(member -> Stream.of(member.source(), member.shadow()))
                .collect(Collectors.toSet());
        // Storing waits for the drivers' leases, which have been running out since the table was locked.
        tables.store(Stream.concat(
                        tables.catalog().tables().stream().filter(table -> !gone.contains(table.qualifiedName())),
                        new ShadowTable(work).entries(tables, members, model, Member::source).stream())
                .toList());
        TableEdit swapped = new TableEdit(tables, conversion.schema(), conversion.table());
        swapped.validateAndSave();
        if (source.table().columns().isEmpty()) {
            PlainViews.adopt(swapped, mentions.dependents());
        }
        // An older snapshot would find the shadow as it was then.
        model.columns().stream()
                .filter(column -> plain.contains(column.name()))
                .forEach(column -> work.run("SELECT fedb.raise_fence(" + column.partition() + ")"));
        work.advance(Step.FINISH);
    }

    /** The shadow's entry, with the defaults, checks and collations that the table has now. */
    private Table model(Tables tables, Table source, TableName name, List<String> plain) {
        Table shadow = new TableEdit(tables, name.schema(), name.name()).table();
        boolean fits = plain.stream().allMatch(column -> shadow.column(column) != null)
                && shadow.columns().size() == plain.size() + source.columns().size();
        for (Column column : source.columns()) {
            Column twin = shadow.column(column.name());
            fits &= twin != null && twin.partition() == column.partition();
        }
        if (!fits) {
            throw work.outdated("got other confidential columns");
        }
        return new Table(
                source.schema(),
                source.name(),
                Stream.concat(
                                source.columns().stream(),
                                shadow.columns().stream().filter(column -> plain.contains(column.name())))
                        .toList(),
                shadow.keys(),
                Stream.concat(source.checks().stream(), shadow.checks().stream())
                        .toList(),
                null,
                Layout.UNKNOWN);
    }

    private void exchange(List<Member> members) {
        Belongings belongings = new Belongings(work);
        List<String> privileges = belongings.privileges(members);
        Belongings.Move move = belongings.move();
        work.runAll(belongings.settings());
        work.run("ALTER TABLE " + members.get(0).shadowSql() + " DROP COLUMN " + ShadowTable.PLACE);
        work.runAll(move.release());
        for (Member member : members) {
            work.run("ALTER TABLE " + member.sourceSql() + " RENAME TO "
                    + quoteIdentifier(member.shadow().name() + "_old"));
            work.run("ALTER TABLE " + member.shadowSql() + " RENAME TO "
                    + quoteIdentifier(member.source().name()));
        }
        work.runAll(move.redirect());
        if (!belongings.privileges(members).equals(privileges)) {
            throw new FedbException(
                    "40001", "the privileges on " + work.conversion().sql() + " changed during its swap");
        }
        // Without CASCADE, so that whatever still depends on it stops the swap.
        TableName top = members.get(0).shadow();
        work.run("DROP TABLE " + quoteIdentifier(top.schema(), top.name() + "_old") + ", "
                + work.conversion().own("log"));
        work.run("DROP FUNCTION " + work.conversion().own("note"));
        belongings.revokeAll(move.granted());
        work.runAll(move.restore());
        work.defer(move.later());
    }
}
