/** Where credentials are kept, which both the trace parser and the rules need to know. */
@NullMarked
package dev.behaviorlock.api.credential;

import org.jspecify.annotations.NullMarked;
