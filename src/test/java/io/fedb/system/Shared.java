package io.fedb.system;

import io.fedb.testkit.LocalFedb;
import io.fedb.testkit.LocalPostgres;
import java.sql.SQLException;
import java.util.Map;

/** The PostgreSQL and the servers that most tests share. They start on first use and end with the JVM. */
final class Shared {
    /** {@code -Dfedb.long=true} asks for longer runs. */
    static final boolean LONG = Boolean.getBoolean("fedb.long");

    /** Lets a server start quickly on a small machine. */
    static final String QUICK_START = "-XX:TieredStopAtLevel=1";

    private static final Lazy<LocalPostgres> POSTGRES = new Lazy<>(LocalPostgres::start);
    private static final Lazy<LocalFedb> SERVED =
            new Lazy<>(() -> LocalFedb.init(postgres(), "served").serve(QUICK_START));
    private static final Lazy<LocalFedb> EMBEDDED = new Lazy<>(() -> LocalFedb.init(postgres(), "embedded"));
    private static final Lazy<Twin> TWIN = new Lazy<>(() -> new Twin(
            plainDatabase("twin"), Map.of(Route.SERVER, Route.SERVER.url(), Route.EMBEDDED, Route.EMBEDDED.url())));

    private Shared() {}

    static LocalPostgres postgres() {
        return POSTGRES.get();
    }

    static LocalFedb served() {
        return SERVED.get();
    }

    static LocalFedb embedded() {
        return EMBEDDED.get();
    }

    static Twin twin() {
        return TWIN.get();
    }

    /** Creates a database without FEDB, and gives its URL. */
    static String plainDatabase(String name) throws SQLException {
        postgres().createDatabase(name);
        return postgres().url(name);
    }
}
