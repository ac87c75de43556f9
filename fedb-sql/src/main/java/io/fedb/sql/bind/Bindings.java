package io.fedb.sql.bind;

import io.fedb.protocol.FedbException;
import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import io.fedb.sql.syntax.Parser;
import io.fedb.sql.syntax.Publication;
import io.fedb.sql.syntax.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What the names in one statement mean, recorded beside its tree. */
public final class Bindings {
    final Map<Node, Attribute> attributes = new HashMap<>();
    final Map<Node, Relation> relations = new HashMap<>();
    final Map<Node, List<Node>> blockTables = new HashMap<>();
    final Map<Node, List<Output>> outputs = new HashMap<>();
    final Map<Node, Node> references = new HashMap<>();
    final Map<Node, Write> writes = new HashMap<>();
    final Map<Node, List<Attribute>> columns = new HashMap<>();
    final Map<Range, Node> commonRanges = new HashMap<>();
    final Map<Node, Node> commonTables = new HashMap<>();
    final Map<Node, Node> selfReferences = new HashMap<>();
    final Set<Node> comparingOperations = new HashSet<>();
    final JoinColumns joins = new JoinColumns();
    final Hearsay hearsay = new Hearsay(this);
    final Set<Node> storedStars = new HashSet<>();
    final Set<Node> openLists = new HashSet<>();
    final Set<Node> shadowedColumns = new HashSet<>();
    final Set<Node> qualifiedColumns = new HashSet<>();
    Map<Node, String> newNames = Map.of();
    Range result = Range.of(List.of(), List.of());
    Catalog.@Nullable Column firstSecret;
    boolean guessed;

    Bindings() {}

    /** What a COLUMN or a SUBQUERY gives. */
    public @Nullable Attribute attribute(Node node) {
        return attributes.get(node.bare());
    }

    /** The confidential column whose FIDs the expression gives as they are. */
    public Catalog.@Nullable Column carried(Node node) {
        Attribute attribute = attribute(node);
        return attribute == null ? null : attribute.secret();
    }

    /** Whether the expression gives an OPTIONAL column's cells as they are. */
    public boolean isOptional(Node node) {
        Catalog.Column column = carried(node);
        return column != null && column.isOptional();
    }

    /** Whether it is {@code fedb.public(c, fedb.is_public(c))}, which shows PostgreSQL only what it has already. */
    public boolean keepsKind(Publication publication) {
        Node flag = publication.flag();
        return flag != null
                && Publication.isTest(flag.bare())
                && isOptional(publication.value())
                && Objects.equals(
                        attribute(publication.value()), attribute(flag.bare().child(0)));
    }

    /** An expression, and those that give the columns in it their values, and so on. */
    public List<Node> sources(Node expression) {
        Set<Attribute> seen = new HashSet<>();
        List<Node> parts = new ArrayList<>(List.of(expression));
        for (int i = 0; i < parts.size(); i++) {
            for (Attribute column : reads(parts.get(i), skipped -> false)) {
                if (seen.add(column)) {
                    parts.addAll(column.definitions());
                }
            }
        }
        return parts;
    }

    /** Whether the node only asks if a confidential value is NULL, which its FID shows, or for what is public of it. */
    public boolean testsPresence(Node node) {
        boolean count = node.isCall("count") && node.arguments().size() == 1 && !node.has(Form.DISTINCT);
        boolean shown = Publication.isTest(node) || node.isOther(Words.PUBLIC_PART);
        return (node.isNullTest() || count || shown) && carried(node.child(0)) != null;
    }

    /** The relation of a TABLE that is not a CTE. */
    public Relation relation(Node table) {
        return Objects.requireNonNull(relations.get(table));
    }

    /** The CTE that a TABLE names, if it names one. */
    public @Nullable Node commonTable(Node table) {
        return commonTables.get(table);
    }

    /** The name that a CTE, or a TABLE that names one, has in all SQL for PostgreSQL, if that is not its own. */
    public @Nullable String newName(Node node) {
        return newNames.get(commonTables.getOrDefault(node, node));
    }

    /** The QUERY or write that gives a FROM item its rows, if one does. */
    public @Nullable Node definition(Node item) {
        Node cte = commonTables.get(selfReferences.getOrDefault(item, item));
        return cte != null ? body(cte) : item.is(Form.DERIVED_TABLE) ? item.child(0) : null;
    }

    /**
     * The TABLE by which a recursive WITH query reads itself, given its SET_OPERATION. That TABLE's columns have the
     * operation as their home, and so are outer columns to the branch that reads them.
     */
    public @Nullable Node selfReference(Node operation) {
        return selfReferences.get(operation);
    }

    public boolean isSelfReference(Node node) {
        Node cte = commonTables.get(node);
        return cte != null && cte.start() <= node.start() && node.end() <= cte.end();
    }

    /** Whether it is the QUERY of a CTE that reads itself. */
    public boolean isRecursive(Node query) {
        return selfReferences.keySet().stream().anyMatch(operation -> query.equals(definition(operation)));
    }

    /** The NAMED_WINDOW that a NAME in a window stands for. */
    public @Nullable Node namedWindow(Node name) {
        Attribute attribute = name.is(Form.NAME) ? attributes.get(name) : null;
        return attribute == null ? null : attribute.definitions().get(0);
    }

    /** Whether they are the VALUES that an INSERT takes row by row. */
    public boolean areInserted(Node values) {
        return writes.values().stream()
                .anyMatch(write -> write.node().has(Form.QUERY)
                        && write.query() == null
                        && write.node().get(Form.QUERY).children().contains(values));
    }

    public static Node body(Node cte) {
        return cte.child(cte.has(Form.NAMES) ? 1 : 0);
    }

    /** The columns of a QUERY, of VALUES, of a SET_OPERATION, or of a FROM item that has a {@link #definition}. */
    public List<Attribute> columns(Node node) {
        return columns.getOrDefault(node, List.of());
    }

    /**
     * The select list of a QUERY whose outputs serve only as its result: it has no star, and nothing groups or sorts by them. Empty for any other.
     */
    public List<Node> bareOutputs(Node query) {
        Node select = query.find(Form.SELECT);
        boolean bare = select != null
                && !select.has(Form.DISTINCT)
                && !select.items(Form.TARGETS).stream().anyMatch(target -> target.is(Form.STAR))
                && query.children().stream().noneMatch(part -> part.anyInBlock(this::isReference));
        return select == null || !bare
                ? List.of()
                : outputs(select.get(Form.TARGETS)).stream()
                        .map(Output::expression)
                        .toList();
    }

    /** Whether a JOIN or a SET_OPERATION compares confidential values without an expression, or puts them in one column with others. */
    public boolean comparesValues(Node operation) {
        return comparingOperations.contains(operation);
    }

    /** The columns that the node reads, in subqueries too, apart from where the test says to skip. */
    public Set<Attribute> reads(Node node, Predicate<Node> skipped) {
        Set<Attribute> found = new LinkedHashSet<>();
        collect(node, skipped, found);
        return found;
    }

    private void collect(Node node, Predicate<Node> skipped, Set<Attribute> found) {
        if (skipped.test(node)) {
            return;
        }
        Attribute attribute = attributes.get(node);
        if (attribute != null && attribute.home() != null) {
            found.add(attribute);
        }
        if (node.is(Form.STAR)) {
            outputs(node).forEach(output -> collect(output.expression(), skipped, found));
        }
        node.children().forEach(child -> collect(child, skipped, found));
    }

    /** The TABLE nodes that a SELECT, TABLE_QUERY or write reads directly. */
    public List<Node> tables(Node block) {
        return blockTables.getOrDefault(block, List.of());
    }

    /** The outputs of TARGETS, RETURNING, a TABLE_QUERY, or one STAR in them. */
    public List<Output> outputs(Node list) {
        return outputs.getOrDefault(list, List.of());
    }

    /** The name of a TARGET's result column. */
    public String label(Node target) {
        return target.word().isEmpty() ? Labels.of(target.child(0), this) : target.word();
    }

    /** Whether a star in the list gives columns of a function, which are not among its {@link #outputs}. */
    public boolean isOpen(Node list) {
        return openLists.contains(list);
    }

    /** Whether PostgreSQL's own expansion of the star could include tags. */
    public boolean mustExpand(Node star) {
        return storedStars.contains(star);
    }

    /** Whether a sort or group key is the name or position of an output. */
    public boolean isReference(Node key) {
        return references.containsKey(key);
    }

    /** The expression that a sort or group key stands for. */
    public Node resolve(Node key) {
        return references.getOrDefault(key.bare(), key).bare();
    }

    /** Whether {@link Attribute#siblingSql} reaches the column's own table from where it is written. */
    public boolean reachesTable(Node column) {
        Attribute attribute = attribute(column);
        return attribute != null && attribute.table() != null && !shadowedColumns.contains(column.bare());
    }

    /** Whether a COLUMN goes into SQL that sees more tables than its own place in the statement does. */
    public boolean mustQualify(Node column) {
        return qualifiedColumns.contains(column);
    }

    /** Whether a COLUMN can be written so that it means the same wherever its FROM item is in scope. It then is. */
    public boolean keepsMeaning(Node node, Node root) {
        Attribute column = node.is(Form.COLUMN) ? attributes.get(node) : null;
        Node home = column == null ? null : column.home();
        if (column == null
                || home == null
                || !(home.is(Form.TABLE) || home.has(Form.ALIAS))
                || (column.table() == null && column.position() < 0)) {
            return false;
        }
        String name = FromBinder.nameOf(home).last();
        if (root.any(item -> !item.equals(home)
                && (item.is(Form.TABLE) || item.is(Form.FUNCTION_TABLE) || item.has(Form.ALIAS))
                && FromBinder.nameOf(item).last().equals(name))) {
            return false;
        }
        qualifiedColumns.add(node);
        return true;
    }

    /** Whether a TABLE is the one that a write changes. */
    public boolean isWritten(Node table) {
        return writes.values().stream().anyMatch(write -> write.table().equals(table));
    }

    /** Only tables have system columns. */
    public boolean namesOnlyTables() {
        return relations.values().stream()
                .allMatch(relation -> relation.columns().stream().anyMatch(column -> column.number() < 0));
    }

    public Write write(Node node) {
        return Objects.requireNonNull(writes.get(node));
    }

    /** The statement's result columns, apart from those of functions. */
    public List<Attribute> result() {
        return result.columns;
    }

    /** Whether the statement cannot go to PostgreSQL as it is. */
    public boolean involvesSecrets() {
        return firstSecret != null;
    }

    /** Whether a name was taken for a function's column, which only PostgreSQL can confirm. */
    public boolean guessed() {
        return guessed;
    }

    /** For whoever sends the statement as it is, or writes it anew, and so would lose what else its names could mean. */
    public void refuseRivals(Node root, String place) {
        hearsay.refuseRivals(root, place);
    }

    /** For DDL that would seal the order in which PostgreSQL has given a confidential table's columns. */
    public void requireOrder(String construct) {
        relations.values().forEach(relation -> relation.requireOrder(construct));
    }

    /** Makes a COLUMN that the statement did not write out. */
    public Node column(Attribute attribute) {
        Node node = Parser.parseExpression(attribute.sql());
        bind(node, attribute);
        return node;
    }

    /** Refuses a construct, naming the first confidential column in the node, or else in the statement. */
    public FedbException refusal(String construct, Node node) {
        List<Catalog.Column> found = new ArrayList<>();
        node.walk(part -> {
            Catalog.Column column = carried(resolve(part));
            if (column != null) {
                found.add(column);
            }
        });
        return refusalFor(construct, found.isEmpty() ? firstSecret : found.get(0));
    }

    public static FedbException refusalFor(String construct, Catalog.@Nullable Column column) {
        return FedbException.unsupported(construct + " is not supported with "
                + (column == null ? "confidential columns" : "confidential column \"" + column.name() + "\""));
    }

    void bind(Node node, Attribute attribute) {
        attributes.put(node, attribute);
        involve(attribute.secret());
    }

    void involve(Catalog.@Nullable Column secret) {
        firstSecret = firstSecret == null ? secret : firstSecret;
    }
}
