package io.fedb.sql.ddl;

import io.fedb.protocol.FedbException;
import io.fedb.sql.Statement;
import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.syntax.Cursor;
import io.fedb.sql.syntax.Publication;
import io.fedb.sql.syntax.Token;
import java.util.Collection;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides what becomes of a statement that the screen routes as a command. What it does not know, it refuses. */
public final class Commands {
    static final Command RELAY = new Command.Relay();

    /** Statements that neither read nor write a cell, and hold no expression. */
    private static final Set<String> HARMLESS = words("""
            abort analyse analyze begin checkpoint close cluster comment commit deallocate discard end fetch grant listen
            lock move notify reassign reindex release reset revoke rollback savepoint security set show start truncate
            unlisten vacuum""");

    private static final Set<String> OTHER_VERBS =
            words("alter call copy create declare do drop execute explain import load prepare refresh");

    /** Kinds of object that can be created or altered without reaching a cell. */
    private static final Set<String> HARMLESS_OBJECTS =
            words("collation database default extension group role sequence server system tablespace user");

    /** Kinds of object whose definitions may well hold column names, and name a table only after ON or FROM. */
    private static final Set<String> OBJECTS_WITH_COLUMNS = words("domain statistics type");

    private static final Set<String> MODIFIERS =
            words("or replace global local temp temporary unlogged unique materialized recursive constraint");

    private Commands() {}

    /**
     * Reads a statement without asking PostgreSQL anything.
     *
     * @param dependents the names of views, routines and tables that reach FIDs but are not in the catalog
     * @throws FedbException if the statement must not be sent
     */
    public static Command read(Statement statement, Catalog catalog, Collection<String> dependents) {
        return ViewUpkeep.around(statement, read(statement, new Known(catalog, Set.copyOf(dependents))), catalog);
    }

    private static Command read(Statement statement, Known known) {
        Cursor in = new Cursor(statement);
        if (!in.atAny(HARMLESS) && !in.atAny(OTHER_VERBS)) {
            throw in.syntaxError();
        }
        if (statement.tokens().stream().anyMatch(token -> token.kind() == Token.Kind.PARAMETER)
                && !holdsOwnParameters(statement)) {
            throw FedbException.unsupported("parameters are not supported in a command on a confidential table");
        }
        if (Publication.isNamedIn(statement.tokens()) && !takesPublications(statement)) {
            throw FedbException.unsupported("fedb.public is not supported in this command");
        }
        // Only the planner can run a stand-in, so to any command it is one more name that reaches FIDs.
        Set<String> refused = new HashSet<>(known.dependents());
        known.catalog().views().stream().filter(view -> !view.isPlain()).forEach(view -> refused.add(view.name()));
        Mentions mentions = new Mentions(statement, known.catalog(), refused);
        if (in.at("grant") || in.at("revoke")) {
            return ColumnGrant.read(in, mentions);
        } else if (in.atAny(HARMLESS) || in.at("prepare", "transaction")) {
            return RELAY;
        }
        String verb = in.next().value();
        String construct = verb.toUpperCase(Locale.ROOT);
        switch (verb) {
            case "create", "alter" -> {
                return definition(in, verb.equals("create"), known, mentions);
            }
            case "drop" -> {
                return in.accept("policy") ? Routines.dropPolicy(in, known) : Drops.read(in, mentions);
            }
            case "copy" -> copy(in, mentions);
            case "prepare", "declare" -> {
                return PlainQueries.read(construct, in.position(), statement, known, mentions);
            }
            case "explain" -> mentions.refuseInQuery(construct, in.position());
            case "call", "execute" -> mentions.refuseBesideColumns(construct);
            case "do" -> {
                return Routines.routine(in, construct, known, mentions);
            }
            default -> mentions.refuseAnywhere(construct);
        }
        return RELAY;
    }

    /** The command that a query is, if it is a SELECT INTO without parameters. */
    public static @Nullable Command ofQuery(Statement query, Catalog catalog, Collection<String> dependents) {
        Statement create = CreateTableAs.ofSelectInto(query);
        return create == null || query.tokens().stream().anyMatch(token -> token.kind() == Token.Kind.PARAMETER)
                ? null
                : read(create, catalog, dependents);
    }

    static Set<String> words(String text) {
        return Set.of(text.split("\\s+"));
    }

    private static boolean takesPublications(Statement statement) {
        Cursor in = new Cursor(statement);
        in.accept("create");
        in.accept("or", "replace");
        in.accept("unique");
        return in.at("view") || in.at("index");
    }

    /** In these, {@code $1} belongs to what is being defined. They are relayed or refused, never rewritten. */
    private static boolean holdsOwnParameters(Statement statement) {
        Cursor in = new Cursor(statement);
        if (in.accept("create")) {
            in.accept("or", "replace");
            return in.at("function") || in.at("procedure");
        }
        return in.at("prepare");
    }

    private static Command definition(Cursor in, boolean create, Known known, Mentions mentions) {
        Set<String> modifiers = new HashSet<>();
        while (in.atAny(MODIFIERS)) {
            modifiers.add(in.next().value());
        }
        if (in.atAny(HARMLESS_OBJECTS)) {
            return RELAY;
        }
        if (in.peek().kind() != Token.Kind.WORD) {
            throw in.syntaxError();
        }
        String object = in.next().value();
        String construct = in.textFrom(0).toUpperCase(Locale.ROOT);
        switch (object) {
            case "table" -> {
                if (!create && AlterView.isAhead(in, known)) {
                    return AlterView.read(in, known, mentions);
                }
                boolean temporary = modifiers.contains("temp") || modifiers.contains("temporary");
                return create ? CreateTable.read(in, temporary, mentions) : AlterTable.read(in, mentions);
            }
            case "index" -> {
                return create
                        ? Indexes.create(in, modifiers.contains("unique"), mentions)
                        : Indexes.alter(in, mentions);
            }
            case "confidential" -> {
                if (create) {
                    throw in.syntaxError();
                }
                return ConversionStep.read(in, mentions);
            }
            case "schema" -> {
                return create ? Schemas.create(in, mentions) : Schemas.alter(in, mentions.catalog());
            }
            case "view" -> {
                if (!create) {
                    return AlterView.read(in, known, mentions);
                } else if (!modifiers.contains("materialized") && !modifiers.contains("recursive")) {
                    return CreateView.read(in, modifiers, known, mentions);
                }
                in.accept("if", "not", "exists");
                in.qualifiedName();
                if (modifiers.contains("materialized")) {
                    return PlainQueries.read(construct, in.position(), in.statement(), known, mentions);
                }
                mentions.refuseInQuery(construct, in.position());
            }
            case "function", "procedure" -> {
                return create ? Routines.routine(in, construct, known, mentions) : RELAY;
            }
            case "trigger", "policy" -> {
                return Routines.onTable(in, construct, known, mentions);
            }
            default -> {
                mentions.refuseKeywordAfterType(construct);
                if (OBJECTS_WITH_COLUMNS.contains(object)) {
                    mentions.refuseBesideColumns(construct);
                } else {
                    mentions.refuseAnywhere(construct);
                }
            }
        }
        return RELAY;
    }

    private static void copy(Cursor in, Mentions mentions) {
        if (in.at("(")) {
            in.skip();
            mentions.refuseInQuery("COPY", 2, in.position() - 1);
        } else {
            in.accept("binary");
            mentions.refuse("COPY", in.qualifiedName());
        }
        mentions.refuseCalls("COPY");
    }
}
