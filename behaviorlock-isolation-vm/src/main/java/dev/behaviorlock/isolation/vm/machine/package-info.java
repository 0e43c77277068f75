/**
 * Runs a request in a fresh QEMU guest.
 *
 * <p>The guest's devices are the read-only image, a console that only writes, and two serial ports: one for inputs,
 * outputs and the trace, and one for the gateway. Inside, the workload has the same user, guards and limits as in a
 * container. Nothing is restored from a snapshot, and the host seeds each guest's random numbers.
 *
 * <p>All that a guest sends is untrusted and bounded on the host. A guest that breaks the protocol fails the run, and
 * one that stops reading is killed after the wall time.
 */
@NullMarked
package dev.behaviorlock.isolation.vm.machine;

import org.jspecify.annotations.NullMarked;
