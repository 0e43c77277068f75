/**
 * Ties what a package did to its JavaScript: the source lines that are stored with the evidence, the line and trigger of
 * each finding, and the receipt of how much changed code ran.
 */
@NullMarked
package dev.behaviorlock.npm.source;

import org.jspecify.annotations.NullMarked;
