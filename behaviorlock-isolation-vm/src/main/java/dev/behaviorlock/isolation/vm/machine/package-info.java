/** Runs a request in a fresh QEMU guest. */
@NullMarked
package dev.behaviorlock.isolation.vm.machine;

import org.jspecify.annotations.NullMarked;
