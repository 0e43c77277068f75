/**
 * Reads the output of strace, as calls or as behaviors. It needs nothing but the trace, and works on any system.
 *
 * <pre>{@code
 * try (TraceReader reader = TraceReader.open(Path.of("build.strace"))) {
 *     reader.calls().forEach(call -> System.out.println(call.name() + " " + call.arguments()));
 * }
 *
 * Subject subject = Subject.builder().name("tool").version("1.0.0").build();
 * Profile profile = new TraceNormalizer().profile(Path.of("build.strace"), subject);
 * }</pre>
 */
@NullMarked
package dev.behaviorlock.trace;

import org.jspecify.annotations.NullMarked;
