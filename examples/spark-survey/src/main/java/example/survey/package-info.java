/** Runs BehaviorLock on Apache Spark. */
@NullMarked
package example.survey;

import org.jspecify.annotations.NullMarked;
