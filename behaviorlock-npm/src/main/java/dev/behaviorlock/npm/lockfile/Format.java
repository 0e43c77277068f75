package dev.behaviorlock.npm.lockfile;

/** The kinds of lockfile, and what each leaves to the packages' own manifests. */
public enum Format {
    NPM_1(false, false),
    NPM(true, true),
    PNPM(true, true),
    YARN_CLASSIC(false, false),
    YARN_BERRY(true, true),
    BUN(true, true);

    private final boolean recordsPeers;
    private final boolean recordsPlatforms;

    Format(boolean recordsPeers, boolean recordsPlatforms) {
        this.recordsPeers = recordsPeers;
        this.recordsPlatforms = recordsPlatforms;
    }

    public boolean recordsPeers() {
        return recordsPeers;
    }

    /** Whether the package manager goes by the lockfile, not the manifest, when it leaves out another platform's. */
    public boolean recordsPlatforms() {
        return recordsPlatforms;
    }
}
