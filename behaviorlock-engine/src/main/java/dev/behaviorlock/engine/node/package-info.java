/** What is loaded into every Node process of a run, for a workload that asks for it. */
@NullMarked
package dev.behaviorlock.engine.node;

import org.jspecify.annotations.NullMarked;
