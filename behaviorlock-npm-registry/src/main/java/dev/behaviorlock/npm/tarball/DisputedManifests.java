package dev.behaviorlock.npm.tarball;

import dev.behaviorlock.common.json.JsonException;
import dev.behaviorlock.npm.manifest.Manifest;
import dev.behaviorlock.npm.manifest.NpmJson;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Finds where a package manager takes other install scripts or commands than npm from the same files. */
final class DisputedManifests {
    /** Yarn 1 keeps its own notes in this file, and believes one that comes out of the tarball. */
    static final String YARN_NOTES = ".yarn-metadata.json";

    /**
     * Returns how each such file is read.
     *
     * @param yarnNotes the file {@link #YARN_NOTES}, or no bytes
     */
    static Map<String, String> of(
            Manifest ofNpm, byte[] manifest, byte[] yarnNotes, Set<String> files, Integrity tarball) {
        Map<String, String> found = new HashMap<>();
        if (differs(ofNpm, NpmJson.parseFirstKeyWins(manifest, "package.json"), files)) {
            found.put("package.json", "it repeats a key, and bun takes other scripts or commands from the first");
        }
        if (yarnNotes.length > 0 && replacesManifest(ofNpm, yarnNotes, files)) {
            found.put(YARN_NOTES, "Yarn 1 takes other scripts or commands from it, in place of package.json");
        }
        found.replaceAll((entry, how) -> DisputedEntries.described(how, tarball));
        return found;
    }

    private static boolean replacesManifest(Manifest ofNpm, byte[] yarnNotes, Set<String> files) {
        try {
            Map<String, Object> notes = NpmJson.parse(yarnNotes, YARN_NOTES);
            return notes.containsKey("manifest") && differs(ofNpm, NpmJson.object(notes, "manifest"), files);
        } catch (JsonException e) {
            // Yarn may read what we cannot.
            return true;
        }
    }

    private static boolean differs(Manifest ofNpm, Map<String, Object> fields, Set<String> files) {
        Manifest other = Manifest.forInstalling(fields, files);
        return !other.installScripts().equals(ofNpm.installScripts())
                || !other.bins().equals(ofNpm.bins());
    }
}
