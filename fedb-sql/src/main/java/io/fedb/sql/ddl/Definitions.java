package io.fedb.sql.ddl;

import static io.fedb.sql.Sql.quoteIdentifier;

import io.fedb.protocol.FedbException;
import io.fedb.sql.catalog.Catalog.Check;
import io.fedb.sql.catalog.Catalog.KeyKind;
import io.fedb.sql.catalog.Catalog.Table;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes new columns and constraints for PostgreSQL, and holds back the constraints that it must not see. */
final class Definitions {
    private final TableEdit edit;
    private final Rules rules;
    private final List<Constraint> checks = new ArrayList<>();
    private final Map<List<Object>, UniqueKey> keys = new LinkedHashMap<>();
    private final List<Constraint> defaults = new ArrayList<>();
    private final Map<Like, Table> copies = new LinkedHashMap<>();
    private final List<String> optional = new ArrayList<>();

    Definitions(TableEdit edit, Rules rules) {
        this.edit = edit;
        this.rules = rules;
    }

    /** What PostgreSQL gets of the element, which may be nothing. */
    String write(Element element) {
        if (element instanceof ColumnDefinition column) {
            if (column.optional()) {
                optional.add(column.name());
            }
            String type = column.confidential()
                    ? TableEdit.domainOf(
                            edit.createDomain(column.type().column(column.name(), column.collation(), edit.tables())))
                    : column.type().sql();
            return Stream.concat(
                            Stream.of(quoteIdentifier(column.name()), type),
                            column.constraints().stream().map(this::write))
                    .collect(Collectors.joining(" "));
        }
        if (element instanceof Like like) {
            Table source = edit.tables().entryOf(like.source());
            if (source != null) {
                copies.put(like, source);
            }
            return "LIKE " + (source == null ? like.source().sql() : quoteIdentifier(source.schema(), source.name()))
                    + " " + like.options();
        }
        Constraint constraint = (Constraint) element;
        if (constraint.name() != null && edit.check(constraint.name()) != null) {
            throw edit.duplicate(constraint.name());
        }
        if (constraint.kind() == Constraint.Kind.CHECK && constraint.name() == null) {
            // PostgreSQL would choose without knowing the names of the hidden checks.
            constraint = constraint.named(edit.names().check(constraint.columns()));
        }
        if (!rules.hides(constraint)) {
            return constraint.sql();
        }
        if (constraint.kind() == Constraint.Kind.CHECK) {
            checks.add(constraint);
        } else if (constraint.kind() == Constraint.Kind.DEFAULT) {
            defaults.add(constraint);
        } else if (constraint.isKey()) {
            UniqueKey key = UniqueKey.of(constraint);
            keys.merge(
                    List.of(key.parts(), key.include(), key.options(), key.kind() == KeyKind.NULLS_NOT_DISTINCT),
                    key,
                    Definitions::merge);
        }
        return "";
    }

    /** Adds what was held back, once the columns exist. */
    void addHidden() {
        copies.forEach((like, source) -> like.complete(edit, source));
        optional.forEach(new Companions(edit)::add);
        for (Constraint clause : defaults) {
            String column = clause.columns().get(0);
            edit.setDefault(column, Moments.inDefault(column, clause.body(), edit));
        }
        for (Constraint check : checks) {
            edit.addCheck(new Check(
                    Objects.requireNonNull(check.name()),
                    Moments.inCheck(check.body(), edit),
                    !check.hasOption("not valid")));
        }
        keys.values().forEach(new Keys(edit)::add);
        copies.forEach((like, source) -> like.addConstraints(edit, source));
    }

    /** Like PostgreSQL, makes one index for a key that a statement declares twice. */
    private static UniqueKey merge(UniqueKey first, UniqueKey second) {
        if (first.kind() == KeyKind.PRIMARY && second.kind() == KeyKind.PRIMARY) {
            throw new FedbException("42P16", "multiple primary keys are not allowed");
        }
        UniqueKey kept = second.kind() == KeyKind.PRIMARY ? second : first;
        return kept.name() != null ? kept : kept.named(first.name() == null ? second.name() : first.name());
    }
}
