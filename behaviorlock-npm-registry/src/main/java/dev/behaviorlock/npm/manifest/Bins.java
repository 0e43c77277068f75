package dev.behaviorlock.npm.manifest;

import dev.behaviorlock.api.text.LinuxPaths;
import dev.behaviorlock.npm.tree.PackagePaths;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** The commands that a package provides, with names and targets confined as npm confines them. */
final class Bins {
    /** Returns the commands that {@code bin} declares or, if there are none, those of {@code directories.bin}. */
    static SortedMap<String, String> of(Map<String, Object> fields, Collection<String> files) {
        SortedMap<String, String> declared = declared(fields);
        return declared.isEmpty() ? inDirectory(fields, files) : declared;
    }

    /** Reads {@code bin} in any of its three forms. */
    static SortedMap<String, String> declared(Map<String, Object> fields) {
        Object bin = fields.get("bin");
        Map<String, String> written = new LinkedHashMap<>(NpmJson.stringFields(bin));
        for (String target : NpmJson.strings(bin)) {
            written.put(bin instanceof String ? NpmJson.string(fields, "name") : target, target);
        }
        SortedMap<String, String> bins = new TreeMap<>();
        for (Map.Entry<String, String> entry : written.entrySet()) {
            String name = PackagePaths.fileName(confine(entry.getKey()));
            String target = confine(entry.getValue());
            if (!name.isEmpty() && !target.isEmpty()) {
                bins.put(name, target);
            }
        }
        return bins;
    }

    /** Returns everything under {@code directories.bin} that is not hidden. */
    static SortedMap<String, String> inDirectory(Map<String, Object> fields, Collection<String> files) {
        SortedMap<String, String> bins = new TreeMap<>();
        String written = NpmJson.string(fields, "directories", "bin");
        if (written.isEmpty()) {
            return bins;
        }
        String directory = confine(written);
        String prefix = directory.isEmpty() ? "" : directory + "/";
        for (String file : files) {
            if (file.startsWith(prefix) && !("/" + file.substring(prefix.length())).contains("/.")) {
                String name = PackagePaths.fileName(confine(file));
                if (!name.isEmpty()) {
                    bins.put(name, file);
                }
            }
        }
        return bins;
    }

    private static String confine(String path) {
        return path.indexOf('\0') >= 0
                ? ""
                : LinuxPaths.normalize(path.replace('\\', '/').replace(':', '/'));
    }
}
