/**
 * What a caller decides about observed runs. A {@link dev.behaviorlock.engine.Policy} says what may run, where, within
 * which limits and how findings are judged, and a {@link dev.behaviorlock.engine.ProgressListener} hears how it goes.
 * Both are handed to the builder of {@code BehaviorLock}.
 *
 * <pre>{@code
 * Policy policy = Policy.read(Path.of("policy.json")).toBuilder()
 *         .sinkhole(true)
 *         .limits(Limits.builder().wallTime(Duration.ofMinutes(5)).build())
 *         .build();
 * try (BehaviorLock lock = BehaviorLock.builder().policy(policy).listener(System.err::println).build()) {
 *     Report report = lock.diff(PackageRef.parse("core-js@3.0.1"), PackageRef.parse("core-js@3.1.0"));
 * } catch (BlockedException e) {
 *     // The policy forbids a package of the tree, and none of its code ran.
 * }
 * }</pre>
 */
@NullMarked
@ValueStyle
package dev.behaviorlock.engine;

import dev.behaviorlock.api.value.ValueStyle;
import org.jspecify.annotations.NullMarked;
