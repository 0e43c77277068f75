package dev.behaviorlock.trace.behavior;

import dev.behaviorlock.trace.syntax.RawValue;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A socket address.
 *
 * @param host a numeric address, a Unix socket's path or {@code @name}, or empty for any other family
 */
record Address(String family, String host, int port) {
    static final String INET = "inet";
    static final String UNIX = "unix";
    static final String NETLINK = "netlink";
    static final String UNSPECIFIED = "unspec";

    private static final Map<Long, String> FAMILIES =
            Map.of(0L, UNSPECIFIED, 1L, UNIX, 2L, INET, 10L, "inet6", 16L, NETLINK, 17L, "packet");

    /** Returns the address, or null if the value is none. */
    static @Nullable Address of(RawValue value) {
        if (!value.isStructure()) {
            return null;
        }
        String family = family(value.field("sa_family"));
        if (family.equals(UNIX)) {
            RawValue path = value.field("sun_path");
            String text = path.string();
            boolean hidden = path.text().startsWith("@");
            return new Address(
                    UNIX, text == null ? "@" : hidden ? "@" + text : text.startsWith("@") ? "./" + text : text, 0);
        }
        String host = family.equals(INET) ? host(value.field("sin_addr"), 0) : null;
        if (family.equals("inet6")) {
            host = host(value.field("sin6_addr"), 1);
            for (RawValue part : value.children()) {
                host = part.text().startsWith("inet_pton(") ? host(part, 1) : host;
            }
        }
        if (host == null) {
            return new Address(family, "", 0);
        }
        host = host.startsWith("::ffff:") && host.contains(".") ? host.substring("::ffff:".length()) : host;
        return new Address(INET, host, port(value.field(family.equals(INET) ? "sin_port" : "sin6_port")));
    }

    static String family(RawValue value) {
        String name = ControlCalls.constant(value.text());
        Long number = value.number();
        if (name.startsWith("AF_") || name.startsWith("PF_")) {
            name = name.substring(3).toLowerCase(Locale.ROOT);
            return name.equals("local") ? UNIX : name;
        }
        return number == null ? "other" : FAMILIES.getOrDefault(number, "other");
    }

    private static int port(RawValue value) {
        String raw = value.string();
        if (raw != null) {
            return raw.length() == 2 ? raw.charAt(0) << 8 | raw.charAt(1) : 0;
        }
        Long number = value.child(0).number();
        return number == null ? 0 : number.intValue();
    }

    /** Reads {@code inet_addr("...")} or {@code inet_pton(...)}, or the bytes that {@code -X} prints instead. */
    private static @Nullable String host(RawValue value, int position) {
        String raw = value.string();
        if (raw == null) {
            return value.child(position).string();
        }
        String text;
        try {
            text = ":"
                    + InetAddress.getByAddress(raw.getBytes(StandardCharsets.ISO_8859_1))
                            .getHostAddress() + ":";
        } catch (UnknownHostException wrongLength) {
            return null;
        }
        // The JDK writes every group of an IPv6 address, where strace leaves out the longest run of zeros.
        for (int zeros = 8; zeros >= 2; zeros--) {
            String run = ":0".repeat(zeros) + ":";
            int at = text.indexOf(run);
            if (at >= 0) {
                text = text.substring(0, at) + "::" + text.substring(at + run.length());
                break;
            }
        }
        return text.substring(text.startsWith("::") ? 0 : 1, text.length() - (text.endsWith("::") ? 0 : 1));
    }

    boolean isInet() {
        return family.equals(INET) && !host.isEmpty();
    }

    boolean isLoopback() {
        return isInet() && (host.startsWith("127.") || host.equals("::1"));
    }

    /** The sinkhole's stand-in addresses may be loopback addresses too, and each is another host. */
    boolean isThisHost() {
        return host.equals("127.0.0.1") || host.equals("::1");
    }

    static String join(String host, String port) {
        return (host.contains(":") && !host.startsWith("[") && !host.contains("<") ? "[" + host + "]" : host) + ":"
                + port;
    }
}
