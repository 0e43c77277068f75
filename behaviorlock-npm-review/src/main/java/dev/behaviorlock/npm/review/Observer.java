package dev.behaviorlock.npm.review;

import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.report.Publication;
import dev.behaviorlock.engine.run.Deadline;
import dev.behaviorlock.engine.run.Observed;
import dev.behaviorlock.npm.tree.LockedPackage;
import dev.behaviorlock.npm.tree.LockedTree;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** All that a review learns beyond the lockfiles. It is called from several threads, and once for each question. */
interface Observer {
    InstallPlatform host();

    default ReviewGeneration generation() {
        return ReviewGeneration.CURRENT;
    }

    /** Fetches and verifies one tarball, and runs nothing. */
    TarballFacts facts(LockedPackage locked);

    /** Starts to learn who released some updates. The result waits briefly, and gives what is known by then. */
    Supplier<List<Publication>> publications(List<Publication> unknown, Deadline deadline);

    /** Observes a tree. There is no other version when the phase compares no code, or the package is new. */
    Observed observe(LockedTree tree, Phase phase, @Nullable OtherVersion otherVersion);
}
