/** The backend {@code bwrap}: bubblewrap's namespaces under strace, verified from the host before a workload starts. */
@NullMarked
package dev.behaviorlock.isolation.bwrap;

import org.jspecify.annotations.NullMarked;
