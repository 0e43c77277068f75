package dev.behaviorlock.npm.config;

import java.net.URI;
import java.net.URISyntaxException;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** HTTP addresses, and which lie under which. */
public final class Addresses {
    private static final int HTTP_PORT = 80;
    private static final int HTTPS_PORT = 443;
    private static final int MAX_PORT = 65_535;

    /** {@link URI} gives no host, port or login where the host has an underscore, which npm and name servers allow. */
    private static final Pattern AUTHORITY = Pattern.compile("(?:[^@]*@)?(?<host>[\\w.-]+)(?::(?<port>\\d{1,5})?)?");

    /** Reads an absolute HTTP or HTTPS address, or returns null. */
    public static @Nullable URI parse(String text) {
        try {
            URI address = new URI(new URI(text).toASCIIString());
            boolean http = isSecure(address) || "http".equalsIgnoreCase(address.getScheme());
            boolean named = address.getHost() != null || host(address).contains("_");
            return http && named && port(address) <= MAX_PORT ? address : null;
        } catch (URISyntaxException e) {
            return null;
        }
    }

    /** Whether the scheme is HTTPS. */
    public static boolean isSecure(URI address) {
        return "https".equalsIgnoreCase(address.getScheme());
    }

    /** Returns the port, written or implied. */
    public static int port(URI address) {
        String written = part(address, "port");
        return address.getPort() >= 0
                ? address.getPort()
                : written.isEmpty() ? defaultPort(address) : Integer.parseInt(written);
    }

    /** Returns the host in lower case. */
    public static String host(URI address) {
        return Objects.requireNonNullElseGet(address.getHost(), () -> part(address, "host"))
                .toLowerCase(Locale.ROOT);
    }

    /** Returns the decoded {@code user:password}, or null. */
    public static @Nullable String login(URI address) {
        String authority = Objects.requireNonNullElse(address.getAuthority(), "");
        int end = authority.lastIndexOf('@');
        return end < 0 ? null : authority.substring(0, end);
    }

    private static String part(URI address, String name) {
        Matcher parts = AUTHORITY.matcher(Objects.requireNonNullElse(address.getRawAuthority(), ""));
        return parts.matches() ? Objects.requireNonNullElse(parts.group(name), "") : "";
    }

    /** Returns the host in lower case, with its port unless that is the scheme's own. */
    public static String authority(URI address) {
        String host = host(address);
        return port(address) == defaultPort(address) ? host : host + ":" + port(address);
    }

    /** Returns the scheme, host and port. */
    public static String origin(URI address) {
        return (isSecure(address) ? "https://" : "http://") + authority(address);
    }

    /** Whether an address lies under a base that ends in a slash, however a server decodes its path. */
    public static boolean isUnder(URI address, URI base) {
        return origin(address).equals(origin(base))
                && address.getRawPath().startsWith(base.getRawPath())
                && !climbs(address);
    }

    /** Whether a server could take part of the path as {@code ..}. */
    static boolean climbs(URI address) {
        String path = address.getPath().replace('\\', '/') + "/";
        return path.contains("/../") || path.contains("/..;") || path.contains("%");
    }

    private static int defaultPort(URI address) {
        return isSecure(address) ? HTTPS_PORT : HTTP_PORT;
    }
}
