/**
 * Observes npm packages in a sandbox, and reports what a new version began doing.
 *
 * <pre>{@code
 * try (BehaviorLock lock = BehaviorLock.builder().build()) {
 *     Report report = lock.diff(PackageRef.parse("core-js@3.0.1"), PackageRef.parse("core-js@3.1.0"));
 *     for (Finding finding : report.added()) {
 *         System.out.println(finding.reviewLevel() + " " + finding.ruleId() + " " + finding.reason());
 *     }
 * }
 * }</pre>
 *
 * <p>{@link dev.behaviorlock.npm.BehaviorLock} does the work. It takes a {@link dev.behaviorlock.npm.PackageRef} for one
 * package, a {@link dev.behaviorlock.npm.DependencyUpdate} for the changes in a project's lockfile, and a
 * {@link dev.behaviorlock.npm.Batch} for many pairs. Registries, tokens and proxies come from npm's own configuration.
 */
@NullMarked
@ValueStyle
package dev.behaviorlock.npm;

import dev.behaviorlock.api.value.ValueStyle;
import org.jspecify.annotations.NullMarked;
