/**
 * The contract of {@link dev.behaviorlock.api.isolation.IsolatedRunner} as JUnit tests. A backend's author extends one
 * class:
 *
 * <pre>{@code
 * class MyRunnerContractTest extends IsolatedRunnerContract {
 *     protected IsolatedRunner runner() {
 *         return new MyRunner();
 *     }
 * }
 * }</pre>
 *
 * <p>{@link dev.behaviorlock.isolation.tck.FailClosedContract} is for a backend that cannot run.
 */
@NullMarked
package dev.behaviorlock.isolation.tck;

import org.jspecify.annotations.NullMarked;
