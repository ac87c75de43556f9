package io.fedb.sql.ddl;

import static io.fedb.sql.Sql.quoteIdentifier;

import io.fedb.protocol.FedbException;
import io.fedb.sql.catalog.Catalog.KeyKind;
import io.fedb.sql.catalog.Catalog.Table;
import io.fedb.sql.syntax.Name;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;

/** Which columns and constraints a table may have, given the names of its confidential columns. It sends nothing. */
record Rules(Name table, Set<String> confidential, Mentions mentions) {
    /** Whether PostgreSQL must not get the constraint as it is written. */
    boolean hides(Constraint constraint) {
        return switch (constraint.kind()) {
            case DEFAULT, COLLATE, CHECK, UNIQUE, UNIQUE_NULLS, PRIMARY_KEY ->
                constraint.columns().stream().anyMatch(confidential::contains);
            default -> false;
        };
    }

    void check(Element element, Predicate<String> isColumn) {
        if (element instanceof ColumnDefinition column) {
            checkColumn(column);
            column.constraints().forEach(constraint -> checkConstraint(constraint, isColumn));
        } else if (element instanceof Constraint constraint) {
            checkConstraint(constraint, isColumn);
        }
    }

    private void checkColumn(ColumnDefinition column) {
        if (column.confidential()) {
            column.type().confidential(column.name());
            if (column.constraints().stream()
                            .filter(clause -> clause.kind() == Constraint.Kind.DEFAULT)
                            .count()
                    > 1) {
                throw new FedbException(
                        "42601", "multiple default values specified for column " + quoteIdentifier(column.name()));
            }
        } else {
            mentions.refuseRowType(column.type().name());
        }
    }

    private void checkConstraint(Constraint constraint, Predicate<String> isColumn) {
        switch (constraint.kind()) {
            case NULL, NOT_NULL, DEFAULT, COLLATE, UNIQUE, UNIQUE_NULLS, PRIMARY_KEY -> {}
            case CHECK -> refuseOption(constraint, "not enforced");
            default -> Refusals.ifAny(constraint.kind().construct(), constraint.columns(), confidential);
        }
        if (!constraint.body().isEmpty()) {
            refuseWholeRow(constraint.columns(), isColumn);
        }
        if (constraint.kind() != Constraint.Kind.DEFAULT && !constraint.body().isEmpty()) {
            requireColumns(constraint.body(), isColumn);
        }
        Constraint.Target target = constraint.target();
        if (target != null && constraint.kind() == Constraint.Kind.FOREIGN_KEY) {
            Refusals.ifAny(
                    "a foreign key", target.columns(), Tables.confidentialColumns(mentions.candidates(target.name())));
            if (target.columns().isEmpty()) {
                List<Table> referenced = mentions.candidates(target.name());
                referenced.stream()
                        .flatMap(other -> other.keys().stream())
                        .filter(key -> key.kind() == KeyKind.PRIMARY)
                        .forEach(key ->
                                Refusals.ifAny("a foreign key", key.columns(), Tables.confidentialColumns(referenced)));
            }
            if (target.name().last().equals(table.last())) {
                Refusals.ifAny("a foreign key", target.columns(), confidential);
            }
        } else if (target != null && constraint.kind() != Constraint.Kind.COLLATE) {
            mentions.refuseKey("USING INDEX", target.name());
        }
    }

    void requireColumns(String expression, Predicate<String> isColumn) {
        Expressions.certainColumns(expression)
                .forEach(column -> requireColumn(column.name().last(), isColumn));
    }

    /** An expression about a misspelt confidential column would look plain, and be sent. */
    void requireColumn(String column, Predicate<String> isColumn) {
        requireColumn(column, confidential.isEmpty() || isColumn.test(column) || column.equals("tableoid"));
    }

    static void requireColumn(String column, boolean exists) {
        if (!exists) {
            throw new FedbException("42703", "column " + quoteIdentifier(column) + " does not exist");
        }
    }

    void refuseWholeRow(List<String> read, Predicate<String> isColumn) {
        if (read.contains(table.last()) && !isColumn.test(table.last())) {
            Refusals.ifAny("an expression over the whole row", confidential, confidential);
        }
    }

    private void refuseOption(Constraint constraint, String option) {
        if (constraint.hasOption(option)) {
            Refusals.ifAny(option.toUpperCase(Locale.ROOT), constraint.columns(), confidential);
        }
    }
}
