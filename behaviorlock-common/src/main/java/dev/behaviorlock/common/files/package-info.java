/** Files and resources: atomic writes, bounded reads, and names that do not depend on the locale. */
@NullMarked
package dev.behaviorlock.common.files;

import org.jspecify.annotations.NullMarked;
