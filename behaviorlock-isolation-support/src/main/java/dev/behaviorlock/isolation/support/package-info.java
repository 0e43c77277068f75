/**
 * The parts of a traced run that do not depend on how its sandbox is made. A backend starts the {@link
 * dev.behaviorlock.isolation.support.Supervisor} under the {@link dev.behaviorlock.isolation.support.Tracer}, and hands
 * the streams to a {@link dev.behaviorlock.isolation.support.RunMonitor}, which gives the result.
 */
@NullMarked
package dev.behaviorlock.isolation.support;

import org.jspecify.annotations.NullMarked;
