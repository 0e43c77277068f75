package dev.behaviorlock.npm.source;

import dev.behaviorlock.api.profile.Capture;
import dev.behaviorlock.api.profile.InstalledPackage;
import java.util.Comparator;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A line and column of a file, which is named by its absolute path in the sandbox. */
record CodePlace(String file, int line, int column) {
    private static final Pattern FRAME = Pattern.compile("(?s)(/.*):([1-9][0-9]{0,8}):([1-9][0-9]{0,8})");

    static Optional<CodePlace> parse(String frame) {
        Matcher parts = FRAME.matcher(frame);
        return parts.matches()
                ? Optional.of(new CodePlace(
                        parts.group(1), Integer.parseInt(parts.group(2)), Integer.parseInt(parts.group(3))))
                : Optional.empty();
    }

    /** Returns the innermost package of a capture that holds a file. */
    static Optional<InstalledPackage> holder(Capture capture, String file) {
        return capture.packages().stream()
                .filter(installed -> file.startsWith(installed.directory() + "/"))
                .max(Comparator.comparingInt(installed -> installed.directory().length()));
    }

    /** Returns the directory of a capture's subject, with a slash at its end. */
    static String subjectDirectory(Capture capture) {
        return capture.packages().stream()
                        .filter(installed -> installed
                                        .name()
                                        .equals(capture.subject().name())
                                && installed.version().equals(capture.subject().version()))
                        .map(InstalledPackage::directory)
                        .min(Comparator.comparingInt(String::length))
                        .orElse("")
                + "/";
    }
}
