package dev.behaviorlock.npm.manifest;

import dev.behaviorlock.npm.tree.Versions;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds where a registry's metadata says something else than the tarball. A publisher uploads the two separately, so
 * one can hide what the other does. What publishing itself rewrites is no disagreement.
 */
public final class Disagreements {
    /** Compares the name and version under which a tarball was fetched with its own. */
    public static SortedMap<String, String> ofIdentity(String name, String version, Manifest tarball) {
        SortedMap<String, String> found = new TreeMap<>();
        if (!name.equals(tarball.name())) {
            found.put("name", difference(name, tarball.name()));
        }
        // Early versions such as 1.0.0beta were given a dash when they were published.
        if (!Versions.clean(version)
                .replace("-", "")
                .equals(Versions.clean(tarball.version()).replace("-", ""))) {
            found.put("version", difference(version, tarball.version()));
        }
        return found;
    }

    /** Returns each field that differs, such as {@code scripts.postinstall}, with both values in words. */
    public static SortedMap<String, String> between(Manifest registry, Manifest tarball) {
        SortedMap<String, String> found = new TreeMap<>();
        compareScripts(registry, tarball, found);
        compareBins(registry, tarball, found);
        compare("dependencies", dependencies(registry), dependencies(tarball), found);
        return found;
    }

    private static void compareScripts(Manifest registry, Manifest tarball, Map<String, String> found) {
        // Some registries keep only a flag in place of the scripts.
        if (!registry.fields().containsKey("scripts") && NpmJson.isTrue(registry.fields(), "hasInstallScript")) {
            return;
        }
        for (String event : Manifest.INSTALL_EVENTS) {
            // Only the tarball's scripts are cleared of values that are not strings.
            Object written = NpmJson.at(registry.fields(), "scripts", event);
            String listed =
                    written instanceof List<?> ? written.toString() : withoutBinDirectory(registry.script(event));
            String shipped = withoutBinDirectory(tarball.script(event));
            // Publishing adds this for any .gyp file of the source directory, even one that is not packed.
            boolean added = event.equals("install")
                    && shipped.isEmpty()
                    && tarball.script("preinstall").isEmpty()
                    && listed.equals(Manifest.GYP_COMMAND);
            if (!added && !listed.equals(shipped)) {
                found.put("scripts." + event, difference(listed, shipped));
            }
        }
    }

    private static void compareBins(Manifest registry, Manifest tarball, Map<String, String> found) {
        SortedMap<String, String> listed = registry.bins();
        SortedMap<String, String> shipped = tarball.bins();
        if (Bins.declared(tarball.fields()).isEmpty()) {
            // Whether directories.bin is expanded, and from which files, depends on the publishing tool.
            listed.values()
                    .removeAll(
                            Bins.inDirectory(tarball.fields(), listed.values()).values());
            shipped.clear();
        }
        Set<String> linked = tarball.shippedBins().keySet();
        shipped.keySet().removeIf(name -> !linked.contains(name) && !listed.containsKey(name));
        compare("bin", listed, shipped, found);
    }

    private static SortedMap<String, String> dependencies(Manifest manifest) {
        SortedMap<String, String> comparable = manifest.fetchedDependencies();
        comparable.replaceAll((name, specifier) -> specifier.isBlank() ? "*" : specifier.strip());
        // Publishing respells git addresses. Both spellings are reported as sources outside the registry.
        comparable.replaceAll(
                (name, specifier) -> Specifiers.isRegistry(specifier) ? specifier : "(outside the registry)");
        return comparable;
    }

    private static void compare(
            String field, Map<String, String> listed, Map<String, String> shipped, Map<String, String> found) {
        if (listed.equals(shipped)) {
            return;
        }
        Set<String> names = new TreeSet<>(listed.keySet());
        names.addAll(shipped.keySet());
        names.removeIf(name -> listed.getOrDefault(name, "").equals(shipped.getOrDefault(name, "")));
        Stream<String> differences =
                names.stream().map(name -> name + ": " + difference(listed.get(name), shipped.get(name)));
        found.put(field, differences.collect(Collectors.joining("; ")));
    }

    private static String withoutBinDirectory(String command) {
        return command.replaceFirst("^(\\.[/\\\\])?node_modules[/\\\\]\\.bin[/\\\\]", "");
    }

    private static String difference(@Nullable String listed, @Nullable String shipped) {
        return "listed as " + quote(listed) + ", in the tarball " + quote(shipped);
    }

    private static String quote(@Nullable String value) {
        return value == null || value.isEmpty() ? "absent" : "'" + value + "'";
    }
}
