package dev.behaviorlock.api.isolation;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A protocol, host and port: one that a workload addressed, or a pattern for those that it may address. */
public final class Destination {
    /** As a host, matches every name and address. */
    public static final String ANY_HOST = "*";

    /** As a port, matches every port. */
    public static final int ANY_PORT = 0;

    private final String protocol;
    private final String host;
    private final int port;

    private Destination(String protocol, String host, int port) {
        if (host.isEmpty() || port < 0 || port > 65535) {
            throw new IllegalArgumentException("a destination needs a host, and a port up to 65535");
        }
        this.protocol = protocol;
        this.host = host.toLowerCase(Locale.ROOT);
        this.port = port;
    }

    /** Returns a TCP destination. The host is a name or an address. */
    public static Destination tcp(String host, int port) {
        return new Destination("tcp", host, port);
    }

    /** Returns a UDP destination. The host is a name or an address. */
    public static Destination udp(String host, int port) {
        return new Destination("udp", host, port);
    }

    /** Returns {@code tcp} or {@code udp}. A later release may add protocols, each with its {@link Feature}. */
    public String protocol() {
        return protocol;
    }

    /** Returns the name or address, in lower case. */
    public String host() {
        return host;
    }

    /** Returns the port. */
    public int port() {
        return port;
    }

    /** Returns whether this pattern allows everything that the other names. */
    public boolean covers(Destination other) {
        return protocol.equals(other.protocol)
                && (host.equals(ANY_HOST) || host.equals(other.host))
                && (port == ANY_PORT || port == other.port);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Destination that && toString().equals(that.toString());
    }

    @Override
    public int hashCode() {
        return toString().hashCode();
    }

    @Override
    public String toString() {
        return protocol + "://" + host + ":" + (port == ANY_PORT ? "*" : String.valueOf(port));
    }
}
