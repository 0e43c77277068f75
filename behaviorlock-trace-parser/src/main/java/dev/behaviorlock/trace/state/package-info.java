/**
 * What the kernel knew while the trace was made: tasks, descriptors, directories and links.
 *
 * <p>When a child appears while several clones are unfinished, the next 1 MiB of the trace decides whose it is. The
 * system's own links, such as {@code /bin}, are resolved only for calls that return a descriptor under {@code strace
 * -y}.
 */
@NullMarked
package dev.behaviorlock.trace.state;

import org.jspecify.annotations.NullMarked;
