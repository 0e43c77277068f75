/** Opens untrusted files so that no link is followed, nothing blocks, and what is checked is what is read. */
@NullMarked
package dev.behaviorlock.quarantine.file;

import org.jspecify.annotations.NullMarked;
