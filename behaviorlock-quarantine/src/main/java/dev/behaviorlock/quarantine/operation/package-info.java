/**
 * What an embedder implements to add an operation.
 *
 * <pre>{@code
 * final class SyntaxCheck implements Operation {
 *     public String id() { return "syntax-check/v1"; }
 *     public Needs needs() { return Needs.TREE; }
 *     public Limits limits() { return Limits.builder().wallTime(Duration.ofSeconds(20)).build(); }
 *
 *     public Outcome run(OperationContext context) {
 *         RunResult run = context.run(NodeProgram.builder().arguments(List.of("--check", "index.js")).build());
 *         boolean parsed = run.steps().get(0).exitCode().equals(Optional.of(0));
 *         return Outcome.builder()
 *                 .reasons(parsed ? List.of() : List.of(Reason.failed("syntax-error", "index.js does not parse")))
 *                 .build();
 *     }
 * }
 * }</pre>
 */
@NullMarked
@ValueStyle
package dev.behaviorlock.quarantine.operation;

import dev.behaviorlock.api.value.ValueStyle;
import org.jspecify.annotations.NullMarked;
