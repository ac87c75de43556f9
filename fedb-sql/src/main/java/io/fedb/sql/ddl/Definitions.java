package io.fedb.sql.ddl;

import static io.fedb.sql.Sql.quoteIdentifier;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes new columns and constraints for PostgreSQL, and holds back the constraints that it must not see. */
final class Definitions {
    private final TableEdit edit;
    private final Rules rules;
    private final List<Constraint> checks = new ArrayList<>();
    private final Map<List<Object>, Constraint> keys = new LinkedHashMap<>();

    Definitions(TableEdit edit, Rules rules) {
        this.edit = edit;
        this.rules = rules;
    }

    /** What PostgreSQL gets of the element, which may be nothing. */
    String write(Element element) {
        if (element instanceof ColumnDefinition column) {
            String type = column.confidential()
                    ? edit.createDomain(column)
                    : column.type().sql();
            return Stream.concat(
                            Stream.of(quoteIdentifier(column.name()), type),
                            column.constraints().stream().map(this::write))
                    .collect(Collectors.joining(" "));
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
        } else if (constraint.kind() == Constraint.Kind.UNIQUE) {
            // Like PostgreSQL, makes one index for a key that a statement declares twice.
            keys.merge(
                    List.of(constraint.columns(), constraint.options()),
                    constraint,
                    (first, second) -> first.name() == null ? second : first);
        }
        return "";
    }

    /** Adds what was held back, once the columns exist. */
    void addHidden() {
        checks.forEach(edit::addHidden);
        keys.values().forEach(edit::addHidden);
    }
}
