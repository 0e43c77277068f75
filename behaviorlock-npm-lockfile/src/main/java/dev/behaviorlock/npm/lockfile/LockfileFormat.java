package dev.behaviorlock.npm.lockfile;

import dev.behaviorlock.npm.project.PackageManager;

/** The kinds of lockfile, and what each leaves to the packages' own manifests. */
public enum LockfileFormat {
    NPM_1(PackageManager.NPM, false),
    NPM(PackageManager.NPM, true),
    PNPM(PackageManager.PNPM, true),
    YARN_CLASSIC(PackageManager.YARN_CLASSIC, false),
    YARN_BERRY(PackageManager.YARN_BERRY, true),
    BUN(PackageManager.BUN, true);

    private final PackageManager manager;
    private final boolean copiesManifests;

    LockfileFormat(PackageManager manager, boolean copiesManifests) {
        this.manager = manager;
        this.copiesManifests = copiesManifests;
    }

    public PackageManager manager() {
        return manager;
    }

    public boolean recordsPeers() {
        return copiesManifests;
    }

    /** Whether the package manager goes by the lockfile, not the manifest, when it leaves out another platform's. */
    public boolean recordsPlatforms() {
        return copiesManifests;
    }
}
