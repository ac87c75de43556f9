package io.fedb.sql.ddl;

import io.fedb.protocol.FedbException;
import io.fedb.sql.ddl.Conversion.Step;
import io.fedb.sql.syntax.Cursor;
import io.fedb.sql.syntax.Name;
import java.util.List;
import java.util.Locale;

/** {@code ALTER CONFIDENTIAL schema.table (columns) step pages}, as {@link Conversion#statement} writes it. */
record ConversionStep(Conversion conversion, Step step, int pages, Mentions mentions) implements Command.Run {
    /** Reads from after the word CONFIDENTIAL. */
    static Command read(Cursor in, Mentions mentions) {
        Name name = in.qualifiedName();
        List<String> columns = in.identifierList();
        String schema = name.qualifier();
        for (Step step : Step.values()) {
            if (schema != null
                    && in.peek(1).value().matches("[1-9]\\d{0,5}")
                    && in.accept(step.name().toLowerCase(Locale.ROOT))) {
                int pages = Integer.parseInt(in.next().value());
                in.expectEnd();
                return new ConversionStep(new Conversion(schema, name.last(), columns), step, pages, mentions);
            }
        }
        throw in.syntaxError();
    }

    @Override
    public String run(DdlSession session) {
        ConversionSession work = new ConversionSession(conversion, session);
        if (work.hasOneSnapshot() != step.needsOneSnapshot()) {
            throw new FedbException("25000", "step " + step + " cannot run at this isolation level");
        }
        if (step == Step.START) {
            new ShadowTable(work).create(mentions);
        } else if (step == Step.ABANDON) {
            new ShadowTable(work).drop();
        } else {
            proceed(work, work.lockProgress());
        }
        return "ALTER TABLE";
    }

    /** A step that is not due does nothing: a run that was killed may have committed it just now. */
    private void proceed(ConversionSession work, Step due) {
        boolean catchesUp = step == Step.COPY && due != Step.WATCH && due != Step.FINISH;
        if (step != due && !catchesUp) {
            return;
        }
        if (step != Step.FINISH) {
            work.requireUnchanged();
        }
        ShadowRows rows = new ShadowRows(work, pages);
        switch (step) {
            case WATCH -> rows.watch();
            case COPY -> rows.copy();
            case VERIFY -> rows.verify();
            case SWAP -> new ShadowSwap(work, rows).attempt(mentions);
            case INDEX -> {
                if (!work.runPending()) {
                    work.advance(Step.VERIFY);
                }
            }
            default -> {
                if (!work.runPending()) {
                    work.run("DROP TABLE " + conversion.progressTable());
                }
            }
        }
    }

    @Override
    public String toString() {
        return "ALTER CONFIDENTIAL " + conversion.sql();
    }
}
