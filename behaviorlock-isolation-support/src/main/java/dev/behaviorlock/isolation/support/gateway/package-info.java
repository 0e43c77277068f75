/**
 * A sandbox's only network path. A relay in its network namespace catches the traffic and passes it, in frames on its
 * standard streams, to a {@link dev.behaviorlock.isolation.support.gateway.GatewayHost}.
 *
 * <p>An allowed name resolves to an address in {@code 198.18.0.0/15} that follows from the name, and any other name
 * does not exist. {@code 127.0.0.1} stays the workload's own, except for ports granted at that address. A connection to
 * a destination that is not allowed is accepted and reset.
 */
@NullMarked
package dev.behaviorlock.isolation.support.gateway;

import org.jspecify.annotations.NullMarked;
