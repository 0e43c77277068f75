/**
 * A sandbox's only network path. A relay in its network namespace catches the traffic and passes it, in frames on its
 * standard streams, to a {@link dev.behaviorlock.isolation.support.gateway.GatewayHost}.
 */
@NullMarked
package dev.behaviorlock.isolation.support.gateway;

import org.jspecify.annotations.NullMarked;
