package dev.behaviorlock.quarantine.patch;

import java.util.List;

/** A series of commits; a plain diff is one. All changes of a commit start from the tree before it. */
public record Patch(List<List<FileChange>> commits) {}
