package dev.behaviorlock.npm.review;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.npm.tree.LockedTree;
import java.util.List;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class KeptReviewKeyTest {
    /** Release 2a1a9d5 computed this key, from the sentences that it had for these gaps. */
    @Test
    void aTreeWithGapsHasTheKeyUnderWhichReleasesKeptIt() {
        List<Notice> gaps = List.of(
                NoticeKind.DEPENDENCY_NOT_FROM_REGISTRY.of("b", "a@1.0.0"),
                NoticeKind.DEPENDENCY_NOT_IN_LOCKFILE.of("c", "a@1.0.0"),
                NoticeKind.VERSION_CYCLE.of("a@1.0.0", "d"),
                NoticeKind.PATCH_NOT_APPLIED.of("a@1.0.0"),
                NoticeKind.DEPENDENCY_UNOBSERVABLE.of("e@1.0.0"));
        LockedTree tree = new LockedTree("node_modules/a", new TreeMap<>(), gaps);
        assertEquals("1df2c6733398cbe6fdc574b3d5385ee5", KeptReview.key(tree, Phase.LIFECYCLE, null));
    }
}
