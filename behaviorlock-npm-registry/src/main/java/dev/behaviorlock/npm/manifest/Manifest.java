package dev.behaviorlock.npm.manifest;

import dev.behaviorlock.api.text.Resources;
import dev.behaviorlock.api.value.JsonField;
import dev.behaviorlock.npm.tree.Platforms;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * A package.json as npm understands it. All its text is the package's own.
 *
 * @param fields its fields, to be read with {@link NpmJson}
 * @param files the paths of the package's files. Only those that the manifest's meaning depends on are kept
 * @param buildsBesidePreinstall whether a {@code binding.gyp} is built even where there is a preinstall script
 */
public record Manifest(
        @JsonField(untyped = true) Map<String, Object> fields,
        Set<String> files,
        @JsonField(omitIfEmpty = true) boolean buildsBesidePreinstall) {
    /** The scripts that installing a dependency runs, in order. */
    public static final List<String> INSTALL_EVENTS = List.of("preinstall", "install", "postinstall");

    /** Those, and the loading of a plugin by pnpm, which {@code --ignore-scripts} does not prevent. */
    public static final List<String> RUN_EVENTS = List.of("preinstall", "install", "postinstall", "pnpmfile");

    private static final String LOAD_PNPMFILE =
            "for file in ./pnpmfile.mjs ./pnpmfile.cjs; do [ ! -f $file ] || node -e \"import('$file')\"; done";

    /** The install script that a {@code binding.gyp} implies. */
    public static final String GYP_COMMAND = "node-gyp rebuild";

    private static final String GYP_FILE = "binding.gyp";

    /** Where the commands of the packages nested in this one are linked. */
    private static final String LINKS = "node_modules/.bin";

    /** The fields that installing reads, in a tarball's manifest and in a registry's copy of it alike. */
    public static final Set<String> INSTALL_FIELDS =
            Set.copyOf(Resources.words(Manifest.class.getResourceAsStream("install-fields.txt")));

    public Manifest {
        Set<String> relevant = new TreeSet<>(Bins.of(fields, files).values());
        relevant.add(GYP_FILE);
        relevant.retainAll(files);
        if (files.stream().anyMatch(file -> file.equals(LINKS) || file.startsWith(LINKS + "/"))) {
            relevant.add(LINKS);
        }
        files = Collections.unmodifiableSet(relevant);
    }

    /** Interprets a package.json whose package's files are not known. */
    public Manifest(Map<String, Object> fields) {
        this(fields, Set.of(), false);
    }

    /** Interprets a package's own, and keeps only the fields that installing reads, which are a fraction of most. */
    public static Manifest forInstalling(Map<String, Object> all, Set<String> packageFiles) {
        Map<String, Object> kept = new LinkedHashMap<>(all);
        kept.keySet()
                .removeIf(name ->
                        !INSTALL_FIELDS.contains(name) && !name.equals("directories") && !name.equals("config"));
        Map<String, String> scripts = NpmJson.stringFields(all, "scripts");
        scripts.keySet().retainAll(INSTALL_EVENTS);
        if (!scripts.isEmpty()) {
            kept.put("scripts", scripts);
        }
        return new Manifest(kept, packageFiles, false);
    }

    /** Returns the name that it gives itself, or nothing. */
    public String name() {
        return NpmJson.string(fields, "name").strip();
    }

    /** Returns the version that it gives itself, or nothing. */
    public String version() {
        return NpmJson.string(fields, "version").strip();
    }

    /** Returns the command of each install event that has one, in order, implicit node-gyp included. */
    public Map<String, String> installScripts() {
        Map<String, String> scripts = new LinkedHashMap<>();
        for (String event : RUN_EVENTS) {
            String command = event.equals("install") && implicitGyp() ? GYP_COMMAND : script(event);
            if (!command.isEmpty()) {
                scripts.put(event, command);
            }
        }
        return scripts;
    }

    /** Returns the manifest of the same files when none of its install scripts is run. */
    public Manifest withoutInstallScripts() {
        Map<String, Object> rest = new LinkedHashMap<>(fields);
        rest.remove("scripts");
        Set<String> unbuilt = new TreeSet<>(files);
        unbuilt.remove(GYP_FILE);
        return new Manifest(rest, unbuilt, false);
    }

    /** Returns it as Yarn understands it, for which a preinstall script does not stand in for building a binding.gyp. */
    public Manifest asYarnBuildsIt() {
        return new Manifest(fields, files, true);
    }

    /** Returns the manifest of the same files as one of pnpm's {@code configDependencies}. */
    public Manifest asPnpmPlugin() {
        Map<String, Object> scripts = new LinkedHashMap<>(NpmJson.object(fields, "scripts"));
        scripts.put("pnpmfile", LOAD_PNPMFILE);
        Map<String, Object> all = new LinkedHashMap<>(fields);
        all.put("scripts", scripts);
        return new Manifest(all, files, false);
    }

    /** Returns a script as it is written, or nothing. */
    public String script(String event) {
        return NpmJson.string(fields, "scripts", event);
    }

    /**
     * Whether the install script is implied by a {@code binding.gyp} instead of written. {@code "gypfile": false} does
     * not count: a lockfile does not record it, so {@code npm ci} builds the package all the same.
     */
    public boolean implicitGyp() {
        return files.contains(GYP_FILE)
                && script("install").isEmpty()
                && (buildsBesidePreinstall || script("preinstall").isEmpty());
    }

    /** Returns each command's name with its target inside the package, from {@code bin} or {@code directories.bin}. */
    public SortedMap<String, String> bins() {
        return Bins.of(fields, files);
    }

    /** Returns the commands whose target the package ships. npm links no others. */
    public SortedMap<String, String> shippedBins() {
        SortedMap<String, String> shipped = bins();
        shipped.values().retainAll(files);
        return shipped;
    }

    /** Whether the package ships anything where npm links the commands of those nested in it. */
    public boolean occupiesLinks() {
        return files.contains(LINKS);
    }

    /** Returns the required dependencies. One that is also listed as optional is optional. */
    public SortedMap<String, String> dependencies() {
        SortedMap<String, String> required = section("dependencies");
        required.keySet().removeAll(optionalDependencies().keySet());
        return required;
    }

    /** Returns the optional dependencies. */
    public SortedMap<String, String> optionalDependencies() {
        return section("optionalDependencies");
    }

    /** Returns the peer dependencies, the optional ones included. */
    public SortedMap<String, String> peerDependencies() {
        return section("peerDependencies");
    }

    /** Whether npm leaves this peer dependency out unless another package brings it. */
    public boolean isOptionalPeer(String name) {
        return NpmJson.isTrue(fields, "peerDependenciesMeta", name, "optional");
    }

    /** Returns the names of the dependencies that come inside the tarball. */
    public Set<String> bundledNames() {
        Object bundled = fields.getOrDefault("bundleDependencies", fields.get("bundledDependencies"));
        if (NpmJson.isTrue(bundled)) {
            return section("dependencies").keySet();
        }
        return new TreeSet<>(
                bundled instanceof List<?>
                        ? NpmJson.strings(bundled)
                        : NpmJson.object(bundled).keySet());
    }

    /** Returns what npm would fetch with this package: required, optional and peer dependencies, unless bundled. */
    public SortedMap<String, String> fetchedDependencies() {
        SortedMap<String, String> all = peerDependencies();
        all.keySet().removeIf(this::isOptionalPeer);
        all.putAll(section("dependencies"));
        all.putAll(optionalDependencies());
        all.keySet().removeAll(bundledNames());
        return all;
    }

    /** Returns the fetched dependencies that come from git, a URL or a path, each with its specifier. */
    public SortedMap<String, String> externalSources() {
        SortedMap<String, String> external = fetchedDependencies();
        external.values().removeIf(Specifiers::isRegistry);
        return external;
    }

    /** Returns where the package says that it runs. */
    public Platforms platforms() {
        return new Platforms(
                NpmJson.strings(fields, "os"), NpmJson.strings(fields, "cpu"), NpmJson.strings(fields, "libc"));
    }

    private SortedMap<String, String> section(String name) {
        Object section = fields.get(name);
        SortedMap<String, String> dependencies = new TreeMap<>(NpmJson.stringFields(section));
        if (section instanceof List<?>) {
            // The oldest packages list "name" or "name@range", which publishing turned into an object.
            for (String entry : NpmJson.strings(section)) {
                int at = entry.indexOf('@', 1);
                dependencies.put(at < 0 ? entry : entry.substring(0, at), at < 0 ? "" : entry.substring(at + 1));
            }
        }
        return dependencies;
    }
}
