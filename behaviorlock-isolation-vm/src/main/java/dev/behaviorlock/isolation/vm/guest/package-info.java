/** Builds and keeps what a virtual machine boots: a kernel, an initramfs and a read-only image. */
@NullMarked
package dev.behaviorlock.isolation.vm.guest;

import org.jspecify.annotations.NullMarked;
