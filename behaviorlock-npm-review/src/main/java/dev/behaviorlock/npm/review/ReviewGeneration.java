package dev.behaviorlock.npm.review;

/** Which questions a review asks. A kept review holds answers only to those of the release that kept it. */
enum ReviewGeneration {
    /** The first release read nothing beside a lockfile, and fetched only what it compared or ran on this platform. */
    LOCKFILE_ONLY,
    /** The second checked the lockfile against tarballs and the project's files. */
    EVERY_TARBALL,
    /** Since then the package manager is reviewed, scripts see their dependents, and a missing old version lowers nothing. */
    CURRENT
}
