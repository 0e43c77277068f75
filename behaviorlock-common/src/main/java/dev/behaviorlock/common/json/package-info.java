/** Strict reading and stable writing of JSON. */
@NullMarked
package dev.behaviorlock.common.json;

import org.jspecify.annotations.NullMarked;
