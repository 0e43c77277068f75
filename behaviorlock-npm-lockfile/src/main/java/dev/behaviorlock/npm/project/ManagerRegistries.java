package dev.behaviorlock.npm.project;

import dev.behaviorlock.common.files.RegularFiles;
import dev.behaviorlock.npm.manifest.NpmJson;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The registries and tokens in a package manager's own settings file, under the names that .npmrc has for them. */
public final class ManagerRegistries {
    private static final String DEFAULT = "registry";

    /** Yarn's and pnpm's {@code ${NAME}} with an optional default, or bun's {@code $NAME}. */
    private static final Pattern VARIABLE = Pattern.compile("\\$\\{(\\w+)(?::?-([^}]*))?}|^\\$(\\w+)$");

    private final PackageManager manager;
    private final Map<String, String> registries = new TreeMap<>();
    private final Map<String, String> ofNpmrc = new TreeMap<>();
    private final List<Credential> credentials = new ArrayList<>();

    /** The registry is an address, or the key of one. */
    private record Credential(String registry, String field, String value) {}

    ManagerRegistries(PackageManager manager, Function<String, Map<String, Object>> file) {
        this.manager = manager;
        if (manager != PackageManager.YARN_BERRY) {
            ofNpmrc.putAll(namedAsInNpmrc(file.apply(".npmrc")));
        }
        switch (manager) {
            case NPM -> {}
            case YARN_CLASSIC -> registries.putAll(namedAsInNpmrc(file.apply(".yarnrc")));
            case YARN_BERRY -> berry(file.apply(".yarnrc.yml"));
            case PNPM -> pnpm(file.apply("pnpm-workspace.yaml"));
            case BUN -> {
                Map<String, Object> install = NpmJson.object(file.apply("bunfig.toml"), "install");
                bun(DEFAULT, install.get("registry"));
                NpmJson.object(install, "scopes").forEach((scope, value) -> bun(key(scope), value));
            }
        }
    }

    /** Reads the settings that a user keeps for Yarn or bun in their home directory. */
    private static ManagerRegistries ofUser(PackageManager manager, Path home) {
        return new ManagerRegistries(manager, name -> {
            Path file = home.resolve(name.equals("bunfig.toml") ? "." + name : name);
            return name.startsWith(".yarnrc") || name.endsWith(".toml")
                    ? SettingsSyntax.parse(
                            Files.isRegularFile(file) ? RegularFiles.read(file, 4 << 20) : null, file.toString())
                    : Map.of();
        });
    }

    private static Map<String, String> namedAsInNpmrc(Map<String, Object> settings) {
        Map<String, String> named = NpmJson.stringFields(settings);
        named.keySet().removeIf(key -> !key.matches("(@[^:]+:)?registry"));
        return named;
    }

    private static String key(String scope) {
        return (scope.startsWith("@") ? "" : "@") + scope + ":registry";
    }

    private void berry(Map<String, Object> settings) {
        berry(DEFAULT, settings);
        NpmJson.object(settings, "npmRegistries").forEach((address, value) -> berry(address, NpmJson.object(value)));
        NpmJson.object(settings, "npmScopes").forEach((scope, value) -> berry(key(scope), NpmJson.object(value)));
    }

    private void berry(String key, Map<String, Object> settings) {
        if (!key.contains("//")) {
            registry(key, settings.get("npmRegistryServer"));
        }
        credential(key, "_authToken", settings.get("npmAuthToken"));
        credential(key, "_auth", settings.get("npmAuthIdent"));
    }

    /** {@code registries} gives each scope an address, or each address its scopes. */
    private void pnpm(Map<String, Object> settings) {
        registries.putAll(namedAsInNpmrc(settings));
        NpmJson.object(settings, "registries").forEach((key, value) -> {
            if (value instanceof String) {
                registry(key.equals("default") ? DEFAULT : key(key), value);
            }
            for (String scope : NpmJson.strings(value, "scopes")) {
                registry(scope.equals("@") ? DEFAULT : key(scope), key);
            }
        });
    }

    private void bun(String key, @Nullable Object value) {
        Map<String, Object> table = NpmJson.object(value);
        registry(key, table.getOrDefault("url", value));
        credential(key, "_authToken", table.get("token"));
        credential(key, "username", table.get("username"));
        credential(key, "_password", table.get("password"));
    }

    private void registry(String key, @Nullable Object address) {
        if (!NpmJson.string(address).isEmpty()) {
            registries.put(key, NpmJson.string(address));
        }
    }

    private void credential(String registry, String field, @Nullable Object value) {
        if (!NpmJson.string(value).isEmpty()) {
            credentials.add(new Credential(registry, field, NpmJson.string(value)));
        }
    }

    /** Returns the registry that these files or .npmrc give a package as written, or nothing if they leave it open. */
    public String of(String packageName) {
        String scoped = packageName.startsWith("@") ? key(packageName.split("/", 2)[0]) : DEFAULT;
        return Stream.of(registries.get(scoped), ofNpmrc.get(scoped), registries.get(DEFAULT), ofNpmrc.get(DEFAULT))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse("")
                .replaceFirst("/+$", "");
    }

    /**
     * Returns these settings over a user's, with variables filled in. They decide where tokens are sent, so they must
     * be the user's own or a review's base side.
     */
    public Map<String, String> effective(Path home, Map<String, String> environment) {
        ManagerRegistries user = ofUser(manager, home);
        Map<String, String> settings = new HashMap<>();
        user.registries.forEach((key, address) -> settings.put(key, fill(address, environment)));
        registries.forEach((key, address) -> settings.put(key, fill(address, environment)));
        List<Credential> all = new ArrayList<>(user.credentials);
        all.addAll(credentials);
        if (manager == PackageManager.YARN_BERRY) {
            Optional.ofNullable(environment.get("YARN_NPM_REGISTRY_SERVER"))
                    .ifPresent(address -> settings.put(DEFAULT, address));
            all.add(new Credential(DEFAULT, "_authToken", environment.getOrDefault("YARN_NPM_AUTH_TOKEN", "")));
        } else if (manager != PackageManager.PNPM
                && environment.keySet().stream().anyMatch("npm_config_registry"::equalsIgnoreCase)) {
            // Yarn 1 and bun put this variable above their files.
            settings.remove(DEFAULT);
        }
        for (Credential credential : all) {
            String address = credential.registry().contains("//")
                    ? fill(credential.registry(), environment)
                    : settings.getOrDefault(credential.registry(), "");
            String value = fill(credential.value(), environment);
            if (address.contains("//") && !value.isEmpty() && !value.contains("${")) {
                boolean plain = credential.field().equals("_password")
                        || (credential.field().equals("_auth") && value.contains(":"));
                settings.put(
                        address.substring(address.indexOf("//")).replaceFirst("/*$", "/:") + credential.field(),
                        plain ? Base64.getEncoder().encodeToString(value.getBytes(StandardCharsets.UTF_8)) : value);
            }
        }
        return settings;
    }

    /** A variable that is not set stays, so that using the setting is an error that names it. */
    private static String fill(String text, Map<String, String> environment) {
        return VARIABLE.matcher(text).replaceAll(found -> {
            String name = found.group(1) != null ? found.group(1) : found.group(3);
            String value = environment.getOrDefault(name, "");
            return Matcher.quoteReplacement(
                    !value.isEmpty() ? value : Objects.requireNonNullElse(found.group(2), "${" + name + "}"));
        });
    }
}
