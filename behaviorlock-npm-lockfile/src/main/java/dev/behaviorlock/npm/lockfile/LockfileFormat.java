package dev.behaviorlock.npm.lockfile;

import dev.behaviorlock.npm.project.PackageManager;

/** The kinds of lockfile, and what each leaves to the packages' own manifests. */
public enum LockfileFormat {
    NPM_1(PackageManager.NPM),
    NPM(PackageManager.NPM),
    PNPM(PackageManager.PNPM),
    YARN_CLASSIC(PackageManager.YARN_CLASSIC),
    YARN_BERRY(PackageManager.YARN_BERRY),
    BUN(PackageManager.BUN);

    private final PackageManager manager;

    LockfileFormat(PackageManager manager) {
        this.manager = manager;
    }

    public PackageManager manager() {
        return manager;
    }

    public boolean recordsPeers() {
        return this != NPM_1 && this != YARN_CLASSIC;
    }

    /** Whether the package manager goes by the lockfile, not the manifest, when it leaves out another platform's. */
    public boolean recordsPlatforms() {
        return recordsPeers();
    }
}
