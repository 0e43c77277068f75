package dev.behaviorlock.quarantine.patch;

import java.util.List;

/**
 * Replaces some lines of a file. Each line has its line feed, unless it ends a file without one.
 *
 * @param patchLine where its header is in the patch
 * @param start the number of old lines before it
 */
public record Hunk(int patchLine, int start, List<String> before, List<String> after) {}
