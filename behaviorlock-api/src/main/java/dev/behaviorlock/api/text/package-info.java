/** Escaping of untrusted text. */
@NullMarked
package dev.behaviorlock.api.text;

import org.jspecify.annotations.NullMarked;
