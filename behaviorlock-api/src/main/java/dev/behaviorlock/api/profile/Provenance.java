package dev.behaviorlock.api.profile;

import dev.behaviorlock.api.NamedConstant;

/** Where the evidence of a capture came from. The set is closed, so a caller can decide on each. */
public enum Provenance implements NamedConstant {
    /** An isolation backend ran every planned step, if there was one. */
    ISOLATED,
    /** Manifests and tarballs were inspected and nothing was run. */
    STATIC,
    /** Someone supplied the trace; nothing attests how it was made. */
    EXTERNAL_UNVERIFIED
}
