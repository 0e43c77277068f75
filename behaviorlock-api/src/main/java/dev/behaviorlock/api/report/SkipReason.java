package dev.behaviorlock.api.report;

import dev.behaviorlock.api.value.IdForm;

/**
 * Why a review left a changed package out. The set is open.
 *
 * @param id the name used in files and reports, which must match {@code [a-z][a-z0-9-]*}
 */
public record SkipReason(String id) {
    private static final IdForm FORM = new IdForm("SkipReason", "[a-z][a-z0-9-]*");

    /** It is no longer installed, so there is nothing to observe. */
    public static final SkipReason REMOVED = of("removed");

    /** A package manager would not install it on this system. */
    public static final SkipReason OTHER_PLATFORM = of("other-platform");

    /** It comes from git or a URL, and is never fetched. */
    public static final SkipReason NOT_FROM_REGISTRY = of("not-from-registry");

    /** It is a directory of the project under review. */
    public static final SkipReason PROJECT_DIRECTORY = of("project-directory");

    /** Only the project's own patch of it changed, and patches are not applied. */
    public static final SkipReason PROJECT_PATCH = of("project-patch");

    /** It has nothing to import, and no other phase was run. */
    public static final SkipReason NO_ENTRY_POINT = of("no-entry-point");

    /** It would have run, but the policy lets nothing run. */
    public static final SkipReason STATIC_MODE = of("static-mode");

    /** Its bytes are the same, and only what the lockfile or the project's settings say of it changed. */
    public static final SkipReason LOCKFILE_ENTRY = of("lockfile-entry");

    /** It could not be observed, and the policy lists this version as known to be so. */
    public static final SkipReason KNOWN_UNOBSERVABLE = of("known-unobservable");

    public SkipReason {
        FORM.require(id);
    }

    /** Returns the value with this id. */
    public static SkipReason of(String id) {
        return new SkipReason(id);
    }

    @Override
    public String toString() {
        return id;
    }
}
