/** Files: atomic writes, bounded reads, their bytes as text, path patterns, and names that do not depend on the locale. */
@NullMarked
package dev.behaviorlock.common.files;

import org.jspecify.annotations.NullMarked;
