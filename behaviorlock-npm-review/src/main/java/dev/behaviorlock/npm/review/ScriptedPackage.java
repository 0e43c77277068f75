package dev.behaviorlock.npm.review;

import dev.behaviorlock.npm.tree.LockedTree;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * A version in a lockfile that has install scripts, or is said to.
 *
 * @param scripts each command by its event
 * @param otherPlatform the systems that it is for, if it is not installed on this one
 * @param tree makes it with its locked dependencies, and may fail for one that cannot be fetched
 */
public record ScriptedPackage(
        String name,
        String version,
        Map<String, String> scripts,
        Optional<String> otherPlatform,
        Supplier<LockedTree> tree) {
    public String id() {
        return name + "@" + version;
    }
}
