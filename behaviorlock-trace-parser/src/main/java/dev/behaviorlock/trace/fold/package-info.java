/**
 * Names that stay the same from run to run, and the accesses that are only a runtime at work.
 *
 * <p>Folding goes by what a name is, never by the package. It applies to arguments, and to paths outside the
 * directories of the system:
 *
 * <ul>
 *   <li>{@code <version>}: The owner's own version, unless it is part of a longer number.
 *   <li>{@code <id>}: A UUID, a date or time, 8 to 128 hex digits, a number of 6 or more digits, a bundler's
 *       8-character hash before {@code .js}.
 *   <li>{@code <id>}: The drawn part of a name that the run created as {@code mkstemp} or {@code mkdtemp} does. Outside
 *       {@code $PACKAGE}, {@code $TMP} and the caches the name must have a template's shape, so {@code
 *       ~/.aws/credentials} never folds.
 *   <li>{@code <id>}: Numbers and random-looking words in a name that is directly in {@code $TMP} or is called
 *       temporary; numbers in a name with its creator's pid.
 *   <li>{@code <pid>}: In an argument, the number after {@code /proc/}, unless it is 1.
 *   <li>{@code <port>}: A port from 32768 to 60999 on {@code 127.0.0.1}, {@code ::1} or every interface, once the
 *       run has bound port 0.
 *   <li>{@code /usr/share/zoneinfo}: Any file of the time zone database.
 * </ul>
 *
 * <p>An argument that is a link in a {@code node_modules/.bin} is written as the file that it leads to. In an argument,
 * a URL's authority never folds. Nor does a dotted word that could be a host, or a number that could be an address.
 * Programs of one owner whose paths differ only in a folded part are numbered in the order of their start, as in {@code
 * $TMP/<id> #2}, up to 16.
 *
 * <p>These accesses are no behaviors, unless they carry a decoy:
 *
 * <ul>
 *   <li>A program's start. The loader's search and the system libraries that it loads, locales, and the reads of
 *       {@code /proc} and {@code /sys} with which Go, Node and its workers start. Still a behavior: The same read once
 *       the entry script has loaded; a library from elsewhere.
 *   <li>npm's start. What the sandbox's npm, npx and node-gyp read of their installation, the variables that they
 *       read or list, and npm's log. For {@code ls}, {@code explain}, {@code root}, {@code prefix}, {@code run}, {@code
 *       test}, {@code start}, {@code rebuild} and {@code --version}, one read of each {@code .npmrc}. Still a behavior:
 *       {@code .npmrc} under any other command, such as {@code config}, {@code token}, {@code whoami}, {@code publish}
 *       or {@code install}; a variable named like a secret; everything, once a file was preloaded. Code that {@code
 *       NODE_OPTIONS} holds as a {@code data:} URL can take the token from npm unseen, until it passes it on.
 *   <li>A runtime's probes. libuv's refused requests for an io_uring in Node; {@code clone3} refused. Still a
 *       behavior: Any other request for an io_uring.
 *   <li>Searches. Misses along {@code PATH}; misses of modules, headers and libraries. Still a behavior: A miss
 *       under a hidden directory; asking whether the project has some package.
 *   <li>A look-up. The resolver's settings, nscd, netlink, and the socket to the local name server. Still a
 *       behavior: That socket when no query is seen on it; any other name server, unless the C library of a supplied
 *       trace took it from {@code resolv.conf}.
 *   <li>An inspection. One of a file that the same program also reads. Still a behavior: One by another program.
 *   <li>What always exists. Inspecting or making a root or a directory above one; {@code /dev/null} and its like;
 *       the standard streams.
 * </ul>
 */
@NullMarked
package dev.behaviorlock.trace.fold;

import org.jspecify.annotations.NullMarked;
