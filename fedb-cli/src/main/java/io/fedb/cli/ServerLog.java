package io.fedb.cli;

import java.util.logging.Handler;
import java.util.logging.Level;
import java.util.logging.LogManager;
import java.util.logging.Logger;

/** The command's logging. Unlike the JDK's own, it goes on during a shutdown, while the server drains. */
public final class ServerLog extends LogManager {
    /** Apart, because touching a LogManager's class fixes which one is used. */
    static final class Installer {
        private Installer() {}

        static void install() {
            System.getProperties().putIfAbsent("java.util.logging.manager", ServerLog.class.getName());
            System.getProperties()
                    .putIfAbsent("java.util.logging.SimpleFormatter.format", "%1$tF %1$tT %4$s %5$s%6$s%n");
        }
    }

    /** The JDK forgets the level of a logger that nothing refers to. */
    private static final class Loggers {
        static final Logger FEDB = Logger.getLogger("io.fedb");
    }

    /** Only FEDB's own loggers follow it, since pgjdbc's would print every sealed page. */
    static void setLevel(String name) {
        Level level =
                switch (name) {
                    case "debug" -> Level.FINE;
                    case "warning" -> Level.WARNING;
                    case "error" -> Level.SEVERE;
                    default -> Level.INFO;
                };
        if (!level.equals(Level.INFO)) {
            Loggers.FEDB.setLevel(level);
        }
        for (Handler handler : Logger.getLogger("").getHandlers()) {
            if (handler.getLevel().intValue() > level.intValue()) {
                handler.setLevel(level);
            }
        }
    }

    @Override
    public void reset() {
        // The handlers flush each record, so there is nothing to close.
    }
}
