package dev.behaviorlock.api.release;

import dev.behaviorlock.api.text.Resources;

/** The version that the build wrote into the jar. */
public final class ProductVersion {
    public static String version() {
        return Resources.text(ProductVersion.class.getResourceAsStream("version.txt"))
                .strip();
    }
}
