package io.fedb.testkit;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Optional;

/** Lets a program turn a port down before it has started PostgreSQL and an application. */
public final class Ports {
    private Ports() {}

    /** Why nothing can listen on this port of the loopback address, if that is so. 0 stands for any free port. */
    public static Optional<String> obstacle(int port) {
        if (port < 0 || port > 65_535) {
            return Optional.of("must be from 0 to 65535");
        }
        try {
            new ServerSocket(port, 1, InetAddress.getLoopbackAddress()).close();
            return Optional.empty();
        } catch (IOException e) {
            return Optional.of(port + " cannot be used (" + e.getMessage() + "); leave it out to get a free one");
        }
    }
}
