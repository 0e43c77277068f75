package dev.behaviorlock.npm.manifest;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** The commands that a package provides, with names and targets confined as npm confines them. */
final class Bins {
    private Bins() {}

    /** Reads {@code bin} in any of its three forms. */
    static SortedMap<String, String> declared(Map<String, Object> fields) {
        Object bin = fields.get("bin");
        Map<String, String> written = new LinkedHashMap<>(Values.stringFields(bin));
        for (String target : Values.strings(bin)) {
            written.put(bin instanceof String ? Values.string(fields.get("name")) : target, target);
        }
        SortedMap<String, String> bins = new TreeMap<>();
        for (Map.Entry<String, String> entry : written.entrySet()) {
            String name = baseName(confine(entry.getKey()));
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
        String written = Values.string(Values.object(fields.get("directories")).get("bin"));
        if (written.isEmpty()) {
            return bins;
        }
        String directory = confine(written);
        String prefix = directory.isEmpty() ? "" : directory + "/";
        for (String file : files) {
            if (file.startsWith(prefix) && !("/" + file.substring(prefix.length())).contains("/.")) {
                String name = baseName(confine(file));
                if (!name.isEmpty()) {
                    bins.put(name, file);
                }
            }
        }
        return bins;
    }

    private static String confine(String path) {
        List<String> segments = new ArrayList<>();
        for (String segment : path.replace('\\', '/').replace(':', '/').split("/", -1)) {
            if (segment.equals("..")) {
                if (!segments.isEmpty()) {
                    segments.remove(segments.size() - 1);
                }
            } else if (!segment.isEmpty() && !segment.equals(".")) {
                segments.add(segment);
            }
        }
        return path.indexOf('\0') >= 0 ? "" : String.join("/", segments);
    }

    private static String baseName(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }
}
