/** What the kernel knew while the trace was made: tasks, descriptors, directories and links. */
@NullMarked
package dev.behaviorlock.trace.state;

import org.jspecify.annotations.NullMarked;
