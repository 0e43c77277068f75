/**
 * The SPI of isolation backends. A request starts with no authority, and an {@link
 * dev.behaviorlock.api.isolation.IsolatedRunner} either runs it within its {@link
 * dev.behaviorlock.api.isolation.Capabilities} or refuses it.
 *
 * <pre>{@code
 * Step step = Step.builder().command(List.of("/bin/sh", "-c", "date > now")).directory("/work").build();
 * RunResult result = runner.run(RunRequest.builder()
 *         .capabilities(Capabilities.restricted().scratch("/work").processCreation().build())
 *         .steps(List.of(step))
 *         .outputs(Map.of("/work/now", 100L))
 *         .build());
 * }</pre>
 *
 * <p>A backend implements that one interface, and {@code behaviorlock-isolation-tck} tests it against the contract. It
 * begins each run by naming the optional {@linkplain dev.behaviorlock.api.isolation.Feature features} that it has:
 *
 * <pre>{@code
 * request.requireOffered(id(), Set.of(Feature.READ_ONLY_ROOTS, Feature.GATEWAY));
 * }</pre>
 */
@NullMarked
@ValueStyle
package dev.behaviorlock.api.isolation;

import dev.behaviorlock.api.value.ValueStyle;
import org.jspecify.annotations.NullMarked;
