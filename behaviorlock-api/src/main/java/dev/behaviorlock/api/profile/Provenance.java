package dev.behaviorlock.api.profile;

import java.util.Locale;

/** Where the evidence of a capture came from. The set is closed, so a caller can decide on each. */
public enum Provenance {
    /** An isolation backend ran every planned step, if there was one. */
    ISOLATED,
    /** Manifests and tarballs were inspected and nothing was run. */
    STATIC,
    /** Someone supplied the trace; nothing attests how it was made. */
    EXTERNAL_UNVERIFIED;

    /** Returns the name used in files and on the command line. */
    public String id() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
