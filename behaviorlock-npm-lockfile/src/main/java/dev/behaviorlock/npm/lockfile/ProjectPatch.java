package dev.behaviorlock.npm.lockfile;

/**
 * A patch that the project applies to a package.
 *
 * @param path its file in the project, or empty if only its hash is known
 * @param hash what the lockfile gives as its digest, or empty
 */
public record ProjectPatch(String name, String path, String hash) {}
