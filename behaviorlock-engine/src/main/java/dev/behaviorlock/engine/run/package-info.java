/** One observed run, whatever it is of, and the one gate through which every run starts. */
@NullMarked
package dev.behaviorlock.engine.run;

import org.jspecify.annotations.NullMarked;
