/** An isolation backend that knows BehaviorLock only by its API. {@link example.unshare.UnshareRunner} is the way in. */
@NullMarked
package example.unshare;

import org.jspecify.annotations.NullMarked;
