/**
 * Digests, and the failures that every module shares.
 *
 * <pre>{@code
 * try {
 *     Report report = lock.diff(older, newer);
 * } catch (CancelledException e) {
 *     return; // The sandboxes are stopped, and the thread's interrupt flag is set.
 * } catch (BehaviorLockException e) {
 *     log(e.getMessage()); // It names the cause and the next step, and may quote a package's text.
 * }
 * }</pre>
 */
@NullMarked
package dev.behaviorlock.api;

import org.jspecify.annotations.NullMarked;
