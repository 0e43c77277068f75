/** What a test needs of the machine. BehaviorLock's other tests use it too, from the class path; it is no API. */
@NullMarked
package dev.behaviorlock.isolation.tck.machine;

import org.jspecify.annotations.NullMarked;
