package io.fedb.jdbc.session;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.fedb.jdbc.value.Values;
import io.fedb.protocol.FedbException;
import io.fedb.protocol.wire.Backend;
import io.fedb.protocol.wire.Conversation;
import io.fedb.protocol.wire.ErrorResponse;
import io.fedb.protocol.wire.Message;
import io.fedb.protocol.wire.Value;
import io.fedb.sql.bind.Relations;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The settings of the PostgreSQL session that decide what a statement means. */
final class SessionSettings {
    private static final String TIME_ZONE = "TimeZone";
    private static final Pattern LIKE_ASCII = Pattern.compile("LATIN\\d+|WIN\\d+|ISO_8859_\\d|KOI8[RU]|SQL_ASCII");

    private final Map<String, String> reported;
    private final Pins pins;
    private final StatedPath path;
    private final SideQueries database;
    private final Conversation conversation;

    private @Nullable String otherEncoding;
    private @Nullable ZoneId zone;
    /** PostgreSQL reports a new time zone only at the next Sync. */
    private boolean zoneInDoubt;

    private @Nullable String nameContext;
    private boolean namesChangedInTransaction;

    SessionSettings(Map<String, String> reported, SideQueries database, Conversation conversation) {
        this.pins = new Pins(reported.getOrDefault(Pins.PROPERTY, ""));
        this.path = database.statedPath();
        path.start(reported.get(StatedPath.USER), reported.get(StatedPath.PATH));
        this.reported = new HashMap<>(reported);
        this.database = database;
        this.conversation = conversation;
        noteEncoding();
    }

    Pins pins() {
        return pins;
    }

    ZoneId zone() {
        if (zoneInDoubt) {
            return Values.zone(database.value("SHOW " + TIME_ZONE));
        }
        if (zone == null) {
            zone = Values.zone(reported.getOrDefault(TIME_ZONE, "UTC"));
        }
        return zone;
    }

    /** The value of a setting that PostgreSQL reports. */
    String current(String name) {
        return zoneInDoubt ? database.value("SHOW " + name) : reported.getOrDefault(name, "");
    }

    boolean hasStandardStrings() {
        return !"off".equals(reported.get("standard_conforming_strings"));
    }

    /** With allowEncodingChanges, pgjdbc writes in any encoding that the server names, which could hide a table's name. */
    void requireReadable(String sql) {
        if (otherEncoding != null
                && !(LIKE_ASCII.matcher(otherEncoding).matches()
                        && US_ASCII.newEncoder().canEncode(sql))) {
            throw FedbException.unsupported("FEDB cannot read this statement while client_encoding is not UTF8");
        }
    }

    /** Equal for sessions in which unqualified names mean the same. */
    String nameContext() {
        if (nameContext == null) {
            nameContext = database.value("SELECT CAST(ROW(current_user, pg_catalog.current_schemas(true)) AS text)")
                    + Relations.array(Objects.requireNonNullElse(path.get().schemas(), List.of("")))
                    + Relations.array(path.get().temporaryTables());
        }
        return nameContext;
    }

    /** Has the next {@link #nameContext} ask again, since a routine can change the path unseen. */
    void doubtNames() {
        nameContext = null;
    }

    void note(Effects effects, Supplier<List<Value>> parameters) {
        for (PathChange change : effects.pathChanges()) {
            change.apply(path, parameters);
        }
        zoneInDoubt |= effects.changesSettings();
        namesChangedInTransaction |= effects.changesNames();
        if (effects.changesNames() || (effects.endsTransaction() && namesChangedInTransaction)) {
            nameContext = null;
        }
    }

    private void noteEncoding() {
        String encoding = reported.getOrDefault("client_encoding", "UTF8");
        otherEncoding = encoding.equals("UTF8") ? null : encoding;
    }

    void observe(Message message) {
        if (message.type() == Backend.PARAMETER_STATUS) {
            reported.put(message.rewind().string(), message.string());
            zone = null;
            noteEncoding();
        } else if (message.type() == Backend.ERROR) {
            path.onError();
            if (ErrorResponse.read(message).meansStalePlan()) {
                doubtNames();
            }
        } else if (message.type() == Backend.READY && conversation.isQuiet()) {
            boolean idle = Backend.isIdle(message);
            path.onReady(idle);
            zoneInDoubt = false;
            if (namesChangedInTransaction && idle) {
                namesChangedInTransaction = false;
                nameContext = null;
            }
        }
    }
}
