package dev.behaviorlock.api.credential;

import dev.behaviorlock.api.text.Resources;
import java.util.List;

/** The usual places of credentials. The list also decides what a profile keeps past its limit of behaviors. */
public final class CredentialLocations {
    /** Each stands for a path and all below it. {@code ~} is any home directory, and {@code *} part of one name. */
    public static final List<String> PATTERNS =
            Resources.words(CredentialLocations.class.getResourceAsStream("locations.txt"));
}
