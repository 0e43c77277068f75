/** What our value types share: the style of their generated builders, their copies, and their names in JSON. */
@NullMarked
package dev.behaviorlock.api.value;

import org.jspecify.annotations.NullMarked;
