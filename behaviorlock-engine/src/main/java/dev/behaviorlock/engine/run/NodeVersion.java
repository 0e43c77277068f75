package dev.behaviorlock.engine.run;

import dev.behaviorlock.api.isolation.RequestRefusedException;
import dev.behaviorlock.api.isolation.Tool;
import dev.behaviorlock.api.isolation.Toolchain;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Refuses a Node in which our helpers fail. They would fail alike on both sides, which reads as no change. */
final class NodeVersion {
    private static final Pattern VERSION = Pattern.compile("v?(\\d{1,4})\\.(\\d{1,4})");

    private NodeVersion() {}

    static void requireSupported(Toolchain toolchain) {
        Tool node = toolchain.tools().get("node");
        Matcher version = VERSION.matcher(node == null ? "" : node.version());
        if (version.lookingAt()
                && !isSupported(Integer.parseInt(version.group(1)), Integer.parseInt(version.group(2)))) {
            throw new RequestRefusedException(
                    "the backend %s has Node %s, which is too old to observe in, so nothing was run. Use Node 18.19, or 20.6 or later."
                            .formatted(toolchain.backend(), version.group()));
        }
    }

    /** These are the releases that have {@code import.meta.resolve}, the newest thing that a helper uses. */
    private static boolean isSupported(int major, int minor) {
        return major > 20 || (major == 20 && minor >= 6) || (major == 18 && minor >= 19);
    }
}
