package dev.behaviorlock.npm.review;

import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.engine.run.Observed;
import dev.behaviorlock.npm.tree.LockedPackage;
import dev.behaviorlock.npm.tree.LockedTree;

/** All that a review learns beyond the lockfiles. It is called from several threads, and once for each question. */
interface Observer {
    InstallPlatform host();

    /** Fetches and verifies one tarball, and runs nothing. */
    TarballFacts facts(LockedPackage locked);

    Observed observe(LockedTree tree, Phase phase);
}
