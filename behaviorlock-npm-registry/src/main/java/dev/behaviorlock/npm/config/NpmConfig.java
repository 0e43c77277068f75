package dev.behaviorlock.npm.config;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.common.files.FileException;
import dev.behaviorlock.common.files.TextFiles;
import dev.behaviorlock.npm.tarball.DownloadCache;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * npm's settings for reaching registries. From weakest to strongest: the built-in, global,
 * user and project files, then {@code npm_config_*} variables. It is immutable, and no message quotes a credential.
 */
public final class NpmConfig {
    private static final String VARIABLE_PREFIX = "npm_config_";
    private static final int MAX_RETRIES = 10;

    private final Map<String, String> environment;
    private final Path home;
    private final NpmInstallation npm;
    private final Map<String, String> settings = new HashMap<>();

    private NpmConfig(Map<String, String> environment, Path home, NpmInstallation npm, byte @Nullable [] project) {
        this.environment = environment;
        this.home = home;
        this.npm = npm;
        Map<String, String> builtin = file(npm.builtinConfig());
        Map<String, String> strongest = project == null ? new HashMap<>() : Ini.parse(project, environment);
        strongest.putAll(variables(environment));

        // Each stronger layer may say where the next weaker file is.
        layer(List.of(builtin, strongest));
        Map<String, String> user = file(path("userconfig", home.resolve(".npmrc")));
        layer(List.of(builtin, user, strongest));
        Path prefix = path("prefix", environment.containsKey("PREFIX") ? path(variable("PREFIX")) : npm.prefix());
        Map<String, String> global = file(path("globalconfig", prefix == null ? null : prefix.resolve("etc/npmrc")));
        layer(List.of(builtin, global, user, strongest));
    }

    private NpmConfig(NpmConfig weaker, Map<String, String> stronger) {
        this.environment = weaker.environment;
        this.home = weaker.home;
        this.npm = weaker.npm;
        layer(List.of(weaker.settings, stronger));
    }

    /** Reads the configuration that npm would have outside any project. The cache keeps what npm says of its defaults. */
    public static NpmConfig load(Map<String, String> environment, Path home, @Nullable DownloadCache cache) {
        Map<String, String> copy = Map.copyOf(environment);
        return new NpmConfig(copy, home, new NpmInstallation(copy, cache), null);
    }

    /**
     * Returns this configuration with a project's .npmrc. That file decides where variables and tokens are sent, so it
     * must be the user's own or a review's base side, never the head's or the analyzed package's.
     */
    public NpmConfig withProject(byte[] npmrc) {
        return new NpmConfig(environment, home, npm, npmrc);
    }

    /** Returns this configuration under settings of another package manager, which are as trusted as a project's. */
    public NpmConfig under(Map<String, String> stronger) {
        return new NpmConfig(this, stronger);
    }

    /** Returns the registry of a package, ending in a slash and without any user name or password. */
    public URI registry(String packageName) {
        return asBase(writtenRegistry(packageName));
    }

    private static URI asBase(URI written) {
        String path = written.getRawPath();
        return URI.create(Addresses.origin(written) + (path.endsWith("/") ? path : path + "/"));
    }

    /**
     * Whether a lockfile's address lies in the package's configured registry, or in npm's default one, whose addresses
     * npm takes to mean the configured registry.
     */
    public boolean isRegistryAddress(String packageName, String address) {
        URI parsed = Addresses.parse(address);
        if (parsed == null) {
            return false;
        }
        if (Addresses.isUnder(parsed, registry(packageName))) {
            return true;
        }
        URI standard = Addresses.parse(npm.defaultRegistryIfKnown());
        return standard != null && Addresses.authority(parsed).equals(Addresses.authority(standard));
    }

    /** Returns what decides which registry answers for which name, for a cache's key. */
    public String registries() {
        Map<String, String> all = new TreeMap<>();
        for (String key : settings.keySet()) {
            if (key.equals("registry") || key.equals("scope") || (key.startsWith("@") && key.endsWith(":registry"))) {
                all.put(key, setting(key));
            }
        }
        return all.toString();
    }

    /**
     * Returns the {@code Authorization} header for a request about a package. There is one only on the origin of the
     * package's own registry, and only under a path for which a credential was configured.
     */
    public Optional<String> authorization(String packageName, URI address) {
        URI registry = registry(packageName);
        if (!Addresses.origin(address).equals(Addresses.origin(registry)) || Addresses.climbs(address)) {
            return Optional.empty();
        }
        String key = "//" + Addresses.authority(address) + address.getRawPath();
        while (key.length() > "//".length()) {
            String header = credential(key + ":");
            if (header != null) {
                return Optional.of(header);
            }
            key = key.substring(0, key.endsWith("/") ? key.length() - 1 : key.lastIndexOf('/') + 1);
        }
        if (!Addresses.isUnder(address, registry)) {
            return Optional.empty();
        }
        String login = Addresses.login(writtenRegistry(packageName));
        if (login != null) {
            return Optional.of(basic(login));
        }
        // Yarn 1 and pnpm take a credential that names no registry to be that of the setting "registry".
        String unnamed = credential("");
        return unnamed != null && registry.equals(asBase(registrySetting("registry")))
                ? Optional.of(unnamed)
                : Optional.empty();
    }

    /** Returns the proxy for an address, with its user name and password if it has any. */
    public Optional<URI> proxy(URI address) {
        String proxy = first(setting("https-proxy"), setting("proxy"), anyCase("https_proxy"));
        if (!Addresses.isSecure(address)) {
            proxy = first(proxy, anyCase("http_proxy"), anyCase("proxy"));
        }
        if (proxy.isEmpty() || bypassesProxy(Addresses.host(address))) {
            return Optional.empty();
        }
        URI parsed = Addresses.parse(proxy.contains("://") ? proxy : "http://" + proxy);
        if (parsed == null || Addresses.isSecure(parsed)) {
            throw new BehaviorLockException(
                    "the configured proxy is not an http:// address, the only kind that is supported; correct https-proxy in .npmrc, or HTTPS_PROXY");
        }
        return Optional.of(parsed);
    }

    /** Returns the PEM text of the only authorities to trust, or nothing for the platform's own. */
    public String authorities() {
        Path file = path("cafile", null);
        return file != null && Files.exists(file) ? text(file) : setting("ca").replace("\\n", "\n");
    }

    /** Returns the PEM text of the authorities to trust beside the platform's own, or nothing. */
    public String extraAuthorities() {
        String file = variable("NODE_EXTRA_CA_CERTS");
        return !file.isEmpty() && Files.isRegularFile(path(file)) ? text(path(file)) : "";
    }

    /** Returns how often a request that failed for a passing reason is repeated. */
    public int retries() {
        return (int) Math.min(MAX_RETRIES, number("fetch-retries", 2));
    }

    /** Returns the pause before the first repetition. */
    public Duration firstRetryDelay() {
        return Duration.ofMillis(number("fetch-retry-mintimeout", 500));
    }

    /** Returns the longest pause before a repetition. */
    public Duration longestRetryDelay() {
        return Duration.ofMillis(number("fetch-retry-maxtimeout", 30_000));
    }

    /** Returns how long one request may take. */
    public Duration timeout() {
        long millis = number("fetch-timeout", 300_000);
        return millis == 0 ? Duration.ofDays(1) : Duration.ofMillis(millis);
    }

    /** Whether the user's npm leaves peer dependencies out. */
    public boolean legacyPeerDependencies() {
        return setting("legacy-peer-deps").equals("true");
    }

    /** Returns the {@code Basic} header for {@code user:password}. */
    public static String basic(String userAndPassword) {
        return "Basic " + Base64.getEncoder().encodeToString(userAndPassword.getBytes(StandardCharsets.UTF_8));
    }

    private URI writtenRegistry(String packageName) {
        int slash = packageName.indexOf('/');
        String own = slash < 0 ? "" : packageName.substring(0, slash) + ":registry";
        // npm sends a name without a registry of its own to that of the default scope.
        String ofDefault = (setting("scope").startsWith("@") ? "" : "@") + setting("scope") + ":registry";
        return registrySetting(
                !setting(own).isEmpty() ? own : !setting(ofDefault).isEmpty() ? ofDefault : "registry");
    }

    private URI registrySetting(String key) {
        String written = setting(key).isEmpty() ? npm.defaultRegistry() : filled(key);
        URI address = Addresses.parse(written);
        if (address == null) {
            throw new BehaviorLockException(
                    "npm's setting '" + key + "' is not an http or https address; correct it in .npmrc");
        }
        return address;
    }

    private @Nullable String credential(String prefix) {
        if (!setting(prefix + "_authToken").isEmpty()) {
            return "Bearer " + headerValue(prefix + "_authToken");
        }
        if (!setting(prefix + "_auth").isEmpty()) {
            return "Basic " + headerValue(prefix + "_auth");
        }
        if (setting(prefix + "username").isEmpty()
                || setting(prefix + "_password").isEmpty()) {
            return null;
        }
        try {
            byte[] password = Base64.getDecoder().decode(filled(prefix + "_password"));
            return basic(filled(prefix + "username") + ":" + new String(password, StandardCharsets.UTF_8));
        } catch (IllegalArgumentException e) {
            throw new BehaviorLockException("npm's setting '" + prefix + "_password' is not base64; encode it");
        }
    }

    private String headerValue(String key) {
        String value = setting(key);
        if (!value.matches("[ -~]*")) {
            throw new BehaviorLockException(
                    "npm's setting '" + key + "' has a character that no token has; paste it again");
        }
        return value;
    }

    private String filled(String key) {
        String value = setting(key);
        int start = value.indexOf("${");
        int end = value.indexOf('}', start + 1);
        if (start >= 0 && end > start) {
            throw new BehaviorLockException("npm's setting '" + key + "' uses the variable "
                    + value.substring(start + 2, end) + ", which is not set; set it");
        }
        return value;
    }

    private boolean bypassesProxy(String host) {
        String list = first(setting("noproxy"), anyCase("no_proxy")).toLowerCase(Locale.ROOT);
        return Stream.of(list.split("[,\n]")).map(String::strip).anyMatch(entry -> {
            String domain = entry.replaceFirst("^\\*?\\.", "");
            return entry.equals("*") || (!domain.isEmpty() && ("." + host).endsWith("." + domain));
        });
    }

    private long number(String key, long fallback) {
        try {
            return setting(key).isEmpty() ? fallback : Math.max(0, Integer.parseInt(setting(key)));
        } catch (NumberFormatException e) {
            // npm too falls back to its default, with a warning.
            return fallback;
        }
    }

    private String setting(String key) {
        String value = settings.getOrDefault(key, "");
        return value.equals("null") || value.equals("false") ? "" : value;
    }

    private String variable(String name) {
        return environment.getOrDefault(name, "");
    }

    private String anyCase(String name) {
        return first(variable(name), variable(name.toUpperCase(Locale.ROOT)));
    }

    private static String first(String... values) {
        return Stream.of(values).filter(value -> !value.isEmpty()).findFirst().orElse("");
    }

    private @Nullable Path path(String key, @Nullable Path fallback) {
        return setting(key).isEmpty() ? fallback : path(setting(key));
    }

    private Path path(String written) {
        try {
            return written.startsWith("~/") ? home.resolve(written.substring(2)) : Path.of(written);
        } catch (InvalidPathException e) {
            throw new BehaviorLockException("npm's configuration names '" + written + "', which is not a path here", e);
        }
    }

    private void layer(List<Map<String, String>> weakestFirst) {
        settings.clear();
        weakestFirst.forEach(settings::putAll);
    }

    private Map<String, String> file(@Nullable Path file) {
        return file == null || !Files.isRegularFile(file) ? Map.of() : Ini.parse(bytes(file), environment);
    }

    private static String text(Path file) {
        return TextFiles.decode(bytes(file));
    }

    private static byte[] bytes(Path file) {
        return FileException.attempt("read npm's configuration", file, () -> Files.readAllBytes(file));
    }

    private static Map<String, String> variables(Map<String, String> environment) {
        Map<String, String> settings = new HashMap<>();
        // In this order the lower-case spelling, which npm itself exports to scripts, wins.
        for (String name : new TreeSet<>(environment.keySet())) {
            String value = environment.getOrDefault(name, "").strip();
            if (name.length() > VARIABLE_PREFIX.length()
                    && name.regionMatches(true, 0, VARIABLE_PREFIX, 0, VARIABLE_PREFIX.length())
                    && !value.isEmpty()) {
                String key = name.substring(VARIABLE_PREFIX.length());
                if (!key.startsWith("//")) {
                    key = (key.charAt(0) + key.substring(1).replace('_', '-')).toLowerCase(Locale.ROOT);
                }
                settings.put(key, Ini.expand(value, environment));
            }
        }
        return settings;
    }
}
