package dev.behaviorlock.npm.registry;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.FailureReason;
import dev.behaviorlock.common.concurrent.Futures;
import dev.behaviorlock.npm.config.Addresses;
import dev.behaviorlock.npm.config.NpmConfig;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.URI;
import java.net.UnknownHostException;
import java.security.cert.CertificateException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.function.IOFunction;
import org.apache.commons.io.function.IOSupplier;
import org.jspecify.annotations.Nullable;

/** Requests about packages, with credentials, redirects and bounded retries. Every failure becomes one clear line. */
final class RegistryClient implements AutoCloseable {
    private static final int MAX_REDIRECTS = 10;
    private static final int BACKOFF = 4;
    private static final int BUFFER = 32 * 1024;

    /** @param vouched whether the registry itself listed the address, which then gets the registry's credential */
    private record Request<T>(
            String packageName, boolean vouched, boolean json, String what, IOFunction<InputStream, T> reader) {}

    /** A status that may pass. */
    private static final class Busy extends IOException {
        private static final long serialVersionUID = 1L;
        private final long waitMillis;

        Busy(int status, String retryAfter) {
            super(status == 429 ? "status 429, too many requests" : "status " + status);
            this.waitMillis = retryAfter.matches("[0-9]{1,9}") ? Long.parseLong(retryAfter) * 1000 : 0;
        }
    }

    private final NpmConfig config;
    private @Nullable HttpConnections connections;
    private boolean closed;

    RegistryClient(NpmConfig config) {
        this.config = config;
    }

    /**
     * Fetches an address on behalf of a package.
     *
     * @param what names the thing in messages, which never quote a path or query since those can hold secrets
     */
    <T> T get(String packageName, URI address, boolean json, String what, IOFunction<InputStream, T> reader) {
        return get(new Request<>(packageName, false, json, what, reader), address);
    }

    /** Fetches metadata that a caller can do without, and so does not try again. */
    <T> T getOnce(String packageName, URI address, IOFunction<InputStream, T> reader) {
        try {
            return follow(new Request<>(packageName, false, true, "the package " + packageName, reader), address, 0);
        } catch (IOException e) {
            throw new BehaviorLockException(FailureReason.REGISTRY_UNAVAILABLE, reason(e), e);
        }
    }

    /** Fetches a tarball where the registry's metadata has it. On the registry's own host, that gets its credential. */
    <T> T getListed(String packageName, URI address, String what, IOFunction<InputStream, T> reader) {
        URI registry = config.registry(packageName);
        return get(
                new Request<>(packageName, Addresses.isUnder(address, registry.resolve("/")), false, what, reader),
                address);
    }

    private <T> T get(Request<T> request, URI address) {
        long delay = config.firstRetryDelay().toMillis();
        for (int attempt = 1; ; attempt++) {
            try {
                return follow(request, address, 0);
            } catch (IOException e) {
                String start = "cannot fetch " + request.what() + " from " + Addresses.origin(address);
                if (hasCause(e, CertificateException.class)) {
                    throw new BehaviorLockException(
                            FailureReason.ACCESS_DENIED,
                            start + ": its certificate is not trusted for that name; give its authority as cafile in "
                                    + ".npmrc (strict-ssl=false is not honoured)",
                            e);
                }
                if (attempt > config.retries()) {
                    throw new BehaviorLockException(
                            FailureReason.REGISTRY_UNAVAILABLE,
                            start + " after " + attempt + (attempt == 1 ? " attempt (" : " attempts (") + reason(e)
                                    + "); check the network and npm's registry and proxy settings, or try again later",
                            e);
                }
                long wanted = Math.max(delay, e instanceof Busy busy ? busy.waitMillis : 0);
                pause(Math.min(wanted, config.longestRetryDelay().toMillis()));
                delay *= BACKOFF;
            }
        }
    }

    @Override
    public synchronized void close() {
        closed = true;
        if (connections != null) {
            connections.close();
        }
    }

    /** Setting up TLS takes time that a run from the cache must not pay. */
    private synchronized HttpConnections connections() {
        if (closed) {
            throw Futures.closed(null);
        }
        if (connections == null) {
            connections = new HttpConnections(config);
        }
        return connections;
    }

    /** Sends one request, and then those that its redirects ask for. */
    private <T> T follow(Request<T> request, URI address, int hop) throws IOException {
        if (hop > MAX_REDIRECTS) {
            throw new RegistryException(
                    302,
                    Addresses.origin(address) + " redirects in circles for " + request.what()
                            + "; check npm's registry setting");
        }
        String name = request.packageName();
        // Decided anew for each hop, so that a redirect cannot carry a credential away.
        Optional<String> credential = config.authorization(name, address)
                .or(() -> request.vouched() && hop == 0
                        ? config.authorization(name, config.registry(name))
                        : Optional.empty());
        Map<String, String> headers = new LinkedHashMap<>();
        headers.put("Accept", request.json() ? "application/json" : "*/*");
        headers.put("Accept-Encoding", request.json() ? "gzip" : "identity");
        credential.ifPresent(value -> headers.put("Authorization", value));
        // The handler returns what remains to do once its connection is free again.
        return connections()
                .get(address, headers, response -> {
                    int status = response.head().getCode();
                    if (status == 200) {
                        boolean gzip = request.json()
                                && response.header("content-encoding").equalsIgnoreCase("gzip");
                        try (InputStream body = gzip ? new GZIPInputStream(response.body(), BUFFER) : response.body()) {
                            T value = request.reader().apply(body);
                            return (IOSupplier<T>) () -> value;
                        }
                    }
                    if (status == 408 || status == 420 || status == 429 || status >= 500) {
                        throw new Busy(status, response.header("retry-after"));
                    }
                    String location = response.header("location");
                    if (status / 100 != 3 || location.isEmpty()) {
                        throw refusal(status, address, request.what(), credential);
                    }
                    return (IOSupplier<T>) () -> follow(request, redirect(address, location, request.what()), hop + 1);
                })
                .get();
    }

    private static String reason(IOException failure) {
        if (failure instanceof UnknownHostException) {
            return "the host name is unknown";
        }
        return failure instanceof ConnectException
                ? "the connection was refused or could not be made"
                : Objects.requireNonNullElse(failure.getMessage(), "the connection was closed early");
    }

    private static boolean hasCause(@Nullable Throwable failure, Class<?> type) {
        return failure != null && (type.isInstance(failure) || hasCause(failure.getCause(), type));
    }

    private static URI redirect(URI from, String location, String what) {
        URI target;
        try {
            target = Addresses.parse(from.resolve(location).toString());
        } catch (IllegalArgumentException e) {
            target = null;
        }
        if (target == null || (Addresses.isSecure(from) && !Addresses.isSecure(target))) {
            throw new RegistryException(
                    302,
                    Addresses.origin(from) + " redirects to a malformed or less secure address for " + what
                            + "; ask the registry's operator");
        }
        return target;
    }

    private static RegistryException refusal(int status, URI address, String what, Optional<String> credential) {
        if (status == 407) {
            return RegistryException.proxyLogin();
        }
        String login = credential.isEmpty()
                ? "no credential is configured for it; run npm login, or add an _authToken to .npmrc"
                : credential.get().contains("${")
                        ? "its token in .npmrc names a variable that is not set; set it"
                        : "check that its token in .npmrc is valid and may read this package";
        String origin = Addresses.origin(address);
        return new RegistryException(
                status,
                switch (status) {
                    case 404, 410 ->
                        "the registry " + origin + " does not have " + what
                                + "; check the name and, for a private package, the registry and token in .npmrc";
                    case 401, 403 -> origin + " refused access to " + what + " (status " + status + "): " + login;
                    default -> origin + " answered " + status + " for " + what + "; check npm's registry setting";
                });
    }

    private static void pause(long millis) {
        try {
            Thread.sleep(millis);
        } catch (InterruptedException e) {
            throw Futures.interrupted(e);
        }
    }
}
