/**
 * Reads the output of strace, as calls or as behaviors. It needs nothing but the trace, and works on any system.
 *
 * <pre>{@code
 * try (TraceReader reader = TraceReader.open(Path.of("build.strace"))) {
 *     for (Optional<SystemCall> call = reader.next(); call.isPresent(); call = reader.next()) {
 *         System.out.println(call.get().name() + " " + call.get().arguments());
 *     }
 * }
 *
 * Subject subject = Subject.builder().name("tool").version("1.0.0").build();
 * Profile profile = new TraceNormalizer().profile(Path.of("build.strace"), subject);
 * }</pre>
 */
@NullMarked
package dev.behaviorlock.trace;

import org.jspecify.annotations.NullMarked;
