package io.fedb.sql.ddl;

import io.fedb.protocol.FedbException;
import io.fedb.sql.Statement;
import io.fedb.sql.catalog.Catalog;
import io.fedb.sql.syntax.Cursor;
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
    private static final Set<String> OBJECTS_WITH_COLUMNS = words("domain policy statistics trigger type");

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
        Cursor in = new Cursor(statement);
        if (!in.atAny(HARMLESS) && !in.atAny(OTHER_VERBS)) {
            throw in.syntaxError();
        }
        if (statement.tokens().stream().anyMatch(token -> token.kind() == Token.Kind.PARAMETER)
                && !holdsOwnParameters(statement)) {
            throw FedbException.unsupported("parameters are not supported in a command on a confidential table");
        }
        Mentions mentions = new Mentions(statement, catalog, dependents);
        if (in.atAny(HARMLESS) || in.at("prepare", "transaction")) {
            return RELAY;
        }
        String verb = in.next().value();
        String construct = verb.toUpperCase(Locale.ROOT);
        switch (verb) {
            case "create", "alter" -> {
                return definition(in, verb.equals("create"), mentions);
            }
            case "drop" -> {
                return Drops.read(in, mentions);
            }
            case "copy" -> copy(in, mentions);
            case "explain", "prepare", "declare" -> mentions.refuseInQuery(construct, in.position());
            case "call", "execute" -> mentions.refuseBesideColumns(construct);
            case "do" -> mentions.refuseInBody(construct);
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

    /** In these, {@code $1} belongs to what is being defined. They are relayed or refused, never rewritten. */
    private static boolean holdsOwnParameters(Statement statement) {
        Cursor in = new Cursor(statement);
        if (in.accept("create")) {
            in.accept("or", "replace");
            return in.at("function") || in.at("procedure");
        }
        return in.at("prepare");
    }

    private static Command definition(Cursor in, boolean create, Mentions mentions) {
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
                boolean temporary = modifiers.contains("temp") || modifiers.contains("temporary");
                return create ? CreateTable.read(in, temporary, mentions) : AlterTable.read(in, mentions);
            }
            case "index" -> {
                return create
                        ? Indexes.create(in, modifiers.contains("unique"), mentions)
                        : Indexes.alter(in, mentions);
            }
            case "schema" -> {
                return create ? Schemas.create(in, mentions) : Schemas.alter(in, mentions.catalog());
            }
            case "view" -> {
                if (create) {
                    in.accept("if", "not", "exists");
                    in.qualifiedName();
                    mentions.refuseInQuery(construct, in.position());
                } else {
                    mentions.refuseAnywhere(construct);
                }
            }
            case "function", "procedure" -> mentions.refuseInBody(construct);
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
