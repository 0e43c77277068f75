/**
 * Package tarballs: reading them as npm does, packing directories, and keeping both verified.
 *
 * <p>As in npm, the top directory may have any name, the last of two equal paths wins, {@code .gitignore} becomes
 * {@code .npmignore}, and links, devices, empty directories and paths with {@code ..} are skipped. A header that
 * versions of npm or Commons Compress would read differently is refused.
 *
 * <p>Other package managers read these entries differently from npm, which is BL710 unless all end up with the same
 * bytes:
 *
 * <ul>
 *   <li>A path with {@code ..}: pnpm and Yarn 1 follow it.
 *   <li>A path that begins with {@code ./}: Yarn 4 drops the next directory too.
 *   <li>A file outside the top directory; a backslash after that directory or beside a dot: pnpm.
 *   <li>A symbolic link; a hard link: Both Yarns make it; Yarn 1 makes it, and pnpm an empty file.
 *   <li>A file and a directory of one name; an unusual type of entry: Several.
 *   <li>An entry after an empty block; after the archive's end: pnpm stops before it; Yarn 1 reads it.
 *   <li>Several headers that name one entry; a header that npm passes over: Several.
 *   <li>A {@code package.json} with {@code scripts} or {@code bin} twice: bun takes the first.
 *   <li>A {@code .yarn-metadata.json} with other scripts: Yarn 1 takes it for the manifest.
 * </ul>
 *
 * <p>The download cache checks tarballs by SHA-512 and all else by CRC-32, and makes a damaged entry again. That
 * catches damage, not tampering. Entries are renamed into place, so processes can share a cache.
 */
@NullMarked
package dev.behaviorlock.npm.tarball;

import org.jspecify.annotations.NullMarked;
