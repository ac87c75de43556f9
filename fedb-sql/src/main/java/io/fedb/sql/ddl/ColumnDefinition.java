package io.fedb.sql.ddl;

import static io.fedb.sql.Sql.quoteIdentifier;

import io.fedb.protocol.FedbException;
import io.fedb.sql.catalog.Layout;
import io.fedb.sql.syntax.Cursor;
import io.fedb.sql.syntax.Name;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A column as CREATE TABLE or ADD COLUMN defines it. */
record ColumnDefinition(
        String name, DeclaredType type, boolean confidential, boolean optional, List<Constraint> constraints)
        implements Element {
    static ColumnDefinition read(Cursor in) {
        String name = in.identifier();
        DeclaredType type = DeclaredType.read(in);
        boolean confidential = in.accept("confidential");
        boolean optional = confidential && in.accept("optional");
        List<Constraint> constraints = new ArrayList<>();
        while (!in.atEnd() && !in.at(",") && !in.at(")")) {
            if (in.at("confidential")) {
                throw new FedbException(
                        "42601", "CONFIDENTIAL must directly follow the type of column " + quoteIdentifier(name));
            }
            constraints.add(new ConstraintReader(in).ofColumn(name));
        }
        return new ColumnDefinition(name, type, confidential, optional, constraints);
    }

    Layout layout() {
        Constraint generated = find(Constraint.Kind.GENERATED);
        boolean computed = generated != null && !generated.body().isEmpty();
        return new Layout(List.of(name), computed ? List.of(name) : List.of());
    }

    @Nullable
    Constraint find(Constraint.Kind kind) {
        return constraints.stream()
                .filter(constraint -> constraint.kind() == kind)
                .findFirst()
                .orElse(null);
    }

    @Nullable
    Name collation() {
        Constraint collate = find(Constraint.Kind.COLLATE);
        return collate == null || collate.target() == null
                ? null
                : collate.target().name();
    }
}
