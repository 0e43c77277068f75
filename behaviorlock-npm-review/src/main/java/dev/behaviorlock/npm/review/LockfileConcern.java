package dev.behaviorlock.npm.review;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.NamedConstant;
import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.BehaviorType;
import dev.behaviorlock.api.profile.Signal;
import dev.behaviorlock.npm.lockfile.LockNode;
import java.nio.charset.StandardCharsets;
import java.util.List;

/**
 * Something that a lockfile says beyond its graph, as a behavior for the rules to judge.
 *
 * @param owner whose entry says it
 * @param target the field or dependency that it is about
 */
record LockfileConcern(LockNode owner, Effect effect, String target, String detail) {
    private static final int MAX_DETAIL = 500;

    /** Each is an operation of {@code package.lockfile}, by which the rules tell them apart. */
    enum Effect implements NamedConstant {
        RUN,
        PROVIDE,
        EXCLUDE,
        OMIT,
        DIFFER,
        UNKNOWN,
        SHRINKWRAP,
        REDIRECT,
        CONFIGURE,
        PATCH_INSTALL,
        PATCH,
        UNPIN,
        MAY_UNPIN
    }

    /** Returns what makes two concerns the same, whichever version of the owner they are about. */
    List<Object> identity() {
        return List.of(owner.entry().name(), effect, target, detail);
    }

    /** Takes from the head's concerns those that the base had too. */
    static void removeKnown(List<LockfileConcern> ofHead, List<LockfileConcern> ofBase) {
        ofBase.forEach(old -> ofHead.removeIf(concern -> concern.identity().equals(old.identity())));
    }

    Behavior behavior() {
        // A long text keeps its digest, so that accepting it accepts no other with the same beginning.
        String shown = detail.length() <= MAX_DETAIL
                ? detail
                : detail.substring(0, MAX_DETAIL) + "... " + Digest.of(detail.getBytes(StandardCharsets.UTF_8));
        return Behavior.builder()
                .owner(owner.entry().name())
                .type(BehaviorType.PACKAGE_LOCKFILE)
                .operation(effect.id())
                .target(target)
                .arguments(List.of(shown))
                .signal(Signal.DECLARED)
                .build();
    }
}
