/**
 * Observing npm packages. Start at {@link dev.behaviorlock.npm.BehaviorLock}.
 *
 * <pre>{@code
 * try (BehaviorLock lock = BehaviorLock.builder().build()) {
 *     Report report = lock.diff(PackageRef.parse("core-js@3.0.1"), PackageRef.parse("core-js@3.1.0"));
 *     int exitCode = report.exitCode(ReviewLevel.HIGH);
 * }
 * }</pre>
 */
@NullMarked
package dev.behaviorlock.npm;

import org.jspecify.annotations.NullMarked;
