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

    /** Returns the pins, without bundled packages, which are inside a tarball already. */
    static List<Pin> pins(Map<String, Object> document) {
        List<Pin> pins = new ArrayList<>();
        if (!document.containsKey("packages")) {
            addNested("", document, pins);
            return pins;
        }
        NpmJson.object(document, "packages").forEach((location, fields) -> {
            if (location.startsWith("node_modules/") && !NpmJson.isTrue(fields, "inBundle")) {
                String written = NpmJson.string(fields, "name");
                String name = written.isEmpty() ? PackageNames.folderName(location) : written;
                pins.add(pin(location, name, NpmJson.string(fields, "version"), fields));
            }
        });
        return pins;
    }

    private static void addNested(String parent, Object holder, List<Pin> pins) {
        NpmJson.object(holder, "dependencies").forEach((folder, fields) -> {
            String location = PackageNames.child(parent, folder);
            String written = NpmJson.string(fields, "version");
            String version = written.startsWith("npm:") ? written.substring(written.lastIndexOf('@') + 1) : written;
            if (!NpmJson.isTrue(fields, "bundled")) {
                pins.add(pin(location, Specifiers.target(folder, written), version, fields));
            }
            addNested(location, fields, pins);
        });
    }

    private static Pin pin(String location, String name, String version, Object fields) {
        String resolved = NpmJson.string(fields, "resolved");
        String source = resolved.isEmpty() && !Versions.isExact(version) ? version : resolved;
        return new Pin(location, name, version, source, NpmJson.string(fields, "integrity"));
    }
}
