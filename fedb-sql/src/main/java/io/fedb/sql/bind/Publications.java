package io.fedb.sql.bind;

import io.fedb.protocol.FedbException;
import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.syntax.Form;
import io.fedb.sql.syntax.Node;
import io.fedb.sql.syntax.Publication;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Where {@code fedb.public} may stand: as the whole value that is written to an OPTIONAL column, or as an operand of a
 * test on one. Its argument is never secret.
 */
public final class Publications {
    private final Bindings bindings;
    private final Set<Node> placed = new HashSet<>();

    private Publications(Bindings bindings) {
        this.bindings = bindings;
    }

    /** Refuses any other use of it, and {@code fedb.is_public} of anything but an OPTIONAL column. */
    public static void check(Node root, Bindings bindings) {
        Publications publications = new Publications(bindings);
        List<Publication> all = new ArrayList<>();
        root.walk(node -> {
            if (Publication.isCall(node)) {
                all.add(Publication.of(node));
            } else if (Publication.isTest(node) && !bindings.isOptional(node.child(0))) {
                throw FedbException.unsupported("fedb.is_public takes a CONFIDENTIAL OPTIONAL column");
            } else if (node.isPredicate()
                    || (node.is(Form.OPERATOR) && node.word().contains("~"))) {
                publications.noteOperands(node);
            }
        });
        if (all.isEmpty()) {
            return;
        }
        bindings.writes.values().forEach(publications::noteValues);
        if (!all.stream().map(Publication::call).allMatch(publications.placed::contains)) {
            throw FedbException.unsupported("fedb.public must be the whole value that is written to a CONFIDENTIAL"
                    + " OPTIONAL column, or, without a flag, be compared with such a column");
        }
        Secrecy secrecy = new Secrecy(root, bindings);
        all.forEach(publication -> publications.refuseSecrets(publication, secrecy));
    }

    static FedbException ofSecret(Node call, Bindings bindings) {
        return bindings.refusal("fedb.public of a confidential value, or of one that is also used as a secret,", call);
    }

    private void noteOperands(Node test) {
        boolean compares = !test.is(Form.AND) && !test.is(Form.OR);
        if (compares && test.children().stream().anyMatch(bindings::isOptional)) {
            for (Node operand : test.children()) {
                Publication publication = Publication.of(operand);
                if (publication != null && publication.flag() == null) {
                    placed.add(publication.call());
                }
            }
        }
    }

    private void noteValues(Write write) {
        write.forEachValue(this::noteValue);
        Node query = write.query();
        List<Node> outputs = query == null ? List.of() : bindings.bareOutputs(query);
        for (int i = 0; i < Math.min(outputs.size(), write.inserted().size()); i++) {
            noteValue(outputs.get(i), write.inserted().get(i).column());
        }
    }

    private void noteValue(Node value, Relation.Column column) {
        if (Publication.isCall(value.bare())) {
            Catalog.Column secret = column.secret();
            if (secret == null || !secret.isOptional()) {
                throw FedbException.unsupported("fedb.public is not supported with column \"" + column.name()
                        + "\", which is not CONFIDENTIAL OPTIONAL");
            }
            placed.add(value.bare());
        }
    }

    /** {@link Secrecy} has seen to the literals and parameters of one that has a flag. */
    private void refuseSecrets(Publication publication, Secrecy secrecy) {
        Node call = publication.call();
        if (!bindings.keepsKind(publication)
                && bindings.sources(call).stream()
                        .anyMatch(part ->
                                secrecy.touches(part) || (publication.flag() == null && part.any(secrecy::isSecret)))) {
            throw ofSecret(call, bindings);
        }
    }
}
