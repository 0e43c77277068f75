/**
 * Runs a typed operation on an untrusted patch, tree or data file, and binds the result to exactly that input.
 *
 * <pre>{@code
 * Quarantine quarantine = Quarantine.builder().build();
 * Result result = quarantine.run(
 *         Request.builder()
 *                 .operation("node-test/v1")
 *                 .repository(clone)
 *                 .base("origin/main")
 *                 .patch(Path.of("change.patch"))
 *                 .build(),
 *         Path.of("result.json"));
 * if (result.status() != Status.PASSED) {
 *     result.reasons().forEach(reason -> log(reason.code(), reason.message()));
 * }
 * }</pre>
 */
@NullMarked
@ValueStyle
package dev.behaviorlock.quarantine;

import dev.behaviorlock.api.value.ValueStyle;
import org.jspecify.annotations.NullMarked;
