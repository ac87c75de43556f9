package io.fedb.sql.bind;

import io.fedb.sql.Sql;
import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.syntax.Node;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A column that a FROM item offers, or a subquery's value. Attributes compare by identity. */
public final class Attribute {
    /** The stored column whose values an attribute has. */
    public record Origin(Relation relation, Relation.Column column) {}

    private final String name;
    private final String qualifier;
    private final Catalog.@Nullable Column secret;
    private final @Nullable Origin origin;
    private final @Nullable Node table;
    private final List<Node> definitions;
    private @Nullable Origin shown;
    private @Nullable Node home;
    private int position = -1;

    private Attribute(
            String name,
            String qualifier,
            Catalog.@Nullable Column secret,
            @Nullable Origin origin,
            @Nullable Node table,
            List<Node> definitions) {
        this.name = name;
        this.qualifier = qualifier;
        this.secret = secret;
        this.origin = origin;
        this.shown = origin;
        this.table = table;
        this.definitions = definitions;
    }

    static Attribute stored(String name, String qualifier, Origin origin, Node table) {
        return new Attribute(name, qualifier, origin.column().secret(), origin, table, List.of()).at(table, -1);
    }

    static Attribute computed(String name, Catalog.@Nullable Column secret, List<Node> definitions) {
        return new Attribute(name, "", secret, null, null, definitions);
    }

    /** The same values as an outer block sees them. */
    Attribute seenAs(String newName, String newQualifier, List<Node> newDefinitions) {
        return new Attribute(newName, newQualifier, secret, origin, null, newDefinitions).shownAs(shown);
    }

    Attribute shownAs(@Nullable Origin column) {
        shown = column;
        return this;
    }

    Attribute at(@Nullable Node item, int index) {
        home = item;
        position = index;
        return this;
    }

    /** The FROM item that offers it, or a node within that item. */
    public @Nullable Node home() {
        return home;
    }

    /** Its place among the result columns of its home's query, or -1. */
    public int position() {
        return position;
    }

    /** Whether one of the FROM items or queries offers it, at any depth. */
    public boolean isWithin(List<Node> nodes) {
        Node item = home;
        return item != null
                && nodes.stream().anyMatch(node -> node.start() <= item.start() && item.end() <= node.end());
    }

    public String name() {
        return name;
    }

    /** The confidential column whose FIDs it holds. */
    public Catalog.@Nullable Column secret() {
        return secret;
    }

    /** Whether it is a view's column that will show its confidential values once the view is expanded. */
    boolean isConfidentialInView() {
        Catalog.View view = origin == null ? null : origin.relation().view();
        return origin != null
                && view != null
                && view.confidential().contains(origin.column().name());
    }

    public @Nullable Origin origin() {
        return origin;
    }

    /** The column that PostgreSQL would describe it as: its origin, or the one under a cast that does nothing. */
    public @Nullable Origin shown() {
        return shown;
    }

    /** The TABLE node, if this is one of that table's own columns. */
    public @Nullable Node table() {
        return table;
    }

    /** The expressions that give its values, if a query or a function does. */
    public List<Node> definitions() {
        return definitions;
    }

    public String sql() {
        return siblingSql(name);
    }

    /** SQL for another column of the same FROM item. */
    public String siblingSql(String column) {
        return (qualifier.isEmpty() ? "" : qualifier + '.') + Sql.quoteIdentifier(column);
    }
}
