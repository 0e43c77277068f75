package dev.behaviorlock.npm.approve;

/** What a project has decided about one version's install scripts. */
public enum Decision {
    UNDECIDED,
    /** By its exact version. */
    APPROVED,
    /** By its name, so that every later version runs too. */
    APPROVED_BY_NAME,
    DENIED;

    public boolean approves() {
        return this == APPROVED || this == APPROVED_BY_NAME;
    }
}
