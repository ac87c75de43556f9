package io.fedb.testkit;

import java.util.Locale;

/** The releases of PostgreSQL that the kit can start: the two ends of the range that FEDB is tested on. */
public enum PostgresRelease {
    OLDEST("/"),
    NEWEST("/newest/");

    private final String directory;

    PostgresRelease(String directory) {
        this.directory = directory;
    }

    /** The oldest, unless {@code -Dfedb.postgres=newest} is given. */
    public static PostgresRelease chosen() {
        return valueOf(System.getProperty("fedb.postgres", "oldest").toUpperCase(Locale.ROOT));
    }

    /** Where its archives are on the class path. */
    String directory() {
        return directory;
    }
}
