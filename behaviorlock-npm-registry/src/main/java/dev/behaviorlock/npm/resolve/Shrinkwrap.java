package dev.behaviorlock.npm.resolve;

import dev.behaviorlock.npm.manifest.NpmJson;
import dev.behaviorlock.npm.manifest.Specifiers;
import dev.behaviorlock.npm.tree.PackageNames;
import dev.behaviorlock.npm.tree.Versions;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The versions that a package pins for its own dependencies in an npm-shrinkwrap.json, of any format. */
final class Shrinkwrap {
    /**
     * One pinned package.
     *
     * @param location its place under the pinning package
     * @param source the address or specifier that it is taken from, or nothing for the registry
     */
    record Pin(String location, String name, String version, String source, String integrity) {
        boolean isWellFormed() {
            return PackageNames.isLocation(location) && PackageNames.isName(name) && Versions.isExact(version);
        }
    }

    private Shrinkwrap() {}

    /** Returns the pins, without bundled packages, which are inside a tarball already. */
    static List<Pin> pins(Map<String, Object> document) {
        List<Pin> pins = new ArrayList<>();
        if (!document.containsKey("packages")) {
            addNested("", document, pins);
            return pins;
        }
        for (Map.Entry<String, Object> entry :
                NpmJson.object(document.get("packages")).entrySet()) {
            Map<String, Object> fields = NpmJson.object(entry.getValue());
            if (entry.getKey().startsWith("node_modules/") && !NpmJson.isTrue(fields.get("inBundle"))) {
                String name = NpmJson.string(fields.get("name"));
                pins.add(pin(
                        entry.getKey(),
                        name.isEmpty() ? PackageNames.folderName(entry.getKey()) : name,
                        NpmJson.string(fields.get("version")),
                        fields));
            }
        }
        return pins;
    }

    private static void addNested(String parent, Map<String, Object> holder, List<Pin> pins) {
        for (Map.Entry<String, Object> entry :
                NpmJson.object(holder.get("dependencies")).entrySet()) {
            Map<String, Object> fields = NpmJson.object(entry.getValue());
            String location = PackageNames.child(parent, entry.getKey());
            String version = NpmJson.string(fields.get("version"));
            boolean alias = version.startsWith("npm:");
            if (!NpmJson.isTrue(fields.get("bundled"))) {
                pins.add(pin(
                        location,
                        Specifiers.target(entry.getKey(), version),
                        alias ? version.substring(version.lastIndexOf('@') + 1) : version,
                        fields));
            }
            addNested(location, fields, pins);
        }
    }

    private static Pin pin(String location, String name, String version, Map<String, Object> fields) {
        String resolved = NpmJson.string(fields.get("resolved"));
        String source = resolved.isEmpty() && !Versions.isExact(version) ? version : resolved;
        return new Pin(location, name, version, source, NpmJson.string(fields.get("integrity")));
    }
}
