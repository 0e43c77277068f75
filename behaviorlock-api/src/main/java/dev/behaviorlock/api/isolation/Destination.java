package dev.behaviorlock.api.isolation;

import java.util.Locale;

/**
 * A protocol, host and port: one that a workload addressed, or a pattern for those that it may address.
 *
 * @param protocol {@code tcp} or {@code udp}. A later release may add protocols, each with its {@link Feature}.
 * @param host the name or address, in lower case
 * @param port the port
 */
public record Destination(String protocol, String host, int port) {

    /** As a host, matches every name and address. */
    public static final String ANY_HOST = "*";

    /** As a port, matches every port. */
    public static final int ANY_PORT = 0;

    public Destination {
        if (!protocol.equals("tcp") && !protocol.equals("udp")) {
            throw new IllegalArgumentException("a destination's protocol is tcp or udp, not " + protocol);
        }
        if (host.isEmpty() || port < 0 || port > 65535) {
            throw new IllegalArgumentException("a destination needs a host, and a port up to 65535");
        }
        host = host.toLowerCase(Locale.ROOT);
    }

    /** Returns a TCP destination. The host is a name or an address. */
    public static Destination tcp(String host, int port) {
        return new Destination("tcp", host, port);
    }

    /** Returns a UDP destination. The host is a name or an address. */
    public static Destination udp(String host, int port) {
        return new Destination("udp", host, port);
    }

    /** Returns whether this pattern allows everything that the other names. */
    public boolean covers(Destination other) {
        return protocol.equals(other.protocol)
                && (host.equals(ANY_HOST) || host.equals(other.host))
                && (port == ANY_PORT || port == other.port);
    }

    @Override
    public String toString() {
        return protocol + "://" + host + ":" + (port == ANY_PORT ? "*" : String.valueOf(port));
    }
}
