package io.fedb.system.generator;

import java.util.List;

/** Generates whole statements that change nothing. */
final class Reads {
    private final Draft draft;
    private final Dice dice;
    private final Episode episode;

    Reads(Draft draft) {
        this.draft = draft;
        this.dice = draft.dice;
        this.episode = draft.episode;
    }

    String any() {
        Queries queries = draft.queries;
        if (episode.large != null && dice.chance(8)) {
            return queries.sorted(From.of(episode.large, draft)).sql();
        }
        int choice = dice.between(1, 100);
        if (choice <= 7) {
            return failing();
        } else if (choice <= 13) {
            return wholeRows();
        } else if (choice <= 15) {
            return copyOut();
        }
        return choice <= 40
                ? queries.sorted(From.any(draft, 3, List.of())).sql()
                : queries.any(null, List.of()).sql();
    }

    /** Every row is evaluated, so whether it fails does not depend on the plan. */
    private String failing() {
        From from = From.of(dice.pick(episode.tables.subList(0, 2)), draft);
        Scope scope = Scope.of(from.columns());
        Kind kind = dice.pick(
                List.of(Kind.INT, Kind.BIGINT, Kind.NUMERIC, Kind.FLOAT, Kind.TEXT, Kind.DATE, Kind.TIMESTAMP));
        return "SELECT " + draft.expressions.failing(kind, scope).sql() + " FROM " + from.sql();
    }

    /** As an ORM loads entities, perhaps locking them. */
    private String wholeRows() {
        From first = From.of(dice.pick(episode.tables), draft);
        From from = dice.chance(30) ? first.innerJoin(dice.pick(episode.tables), draft) : first;
        String alias = first.sql().split(" ", -1)[1];
        Scope scope = Scope.nested(from.columns(), List.of());
        String order = dice.maybe(
                35,
                () -> " ORDER BY %s%s, %s%s"
                        .formatted(
                                draft.expressions.key(scope).sql(),
                                draft.queries.direction(),
                                Draft.list(from.identity()),
                                draft.queries.limit()));
        // Locking the first rows in an OPTIONAL column's order is refused.
        boolean refused =
                from.columns().stream().anyMatch(column -> column.column().optional() && order.contains(column.sql()));
        String lock = dice.maybe(
                refused ? 0 : 65,
                () -> " FOR " + dice.pick("UPDATE|NO KEY UPDATE|SHARE|KEY SHARE") + dice.pick("|| OF " + alias)
                        + dice.pick("|| NOWAIT| SKIP LOCKED"));
        return "SELECT " + dice.pick("*|" + alias + ".*") + " FROM " + from.sql() + draft.expressions.where(90, scope)
                + order + lock;
    }

    private String copyOut() {
        draft.literalsOnly = true;
        String source = dice.chance(30)
                ? dice.pick(episode.tables).name()
                : "(" + draft.queries.any(null, List.of()).sql() + ")";
        return "COPY " + source + " TO STDOUT"
                + dice.pick(
                        "| (FORMAT csv)| (FORMAT csv, HEADER, FORCE_QUOTE *)| (DELIMITER ';', NULL 'none')| (FORMAT binary)");
    }
}
