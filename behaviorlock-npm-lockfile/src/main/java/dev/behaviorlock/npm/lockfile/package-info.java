/**
 * Reads the lockfiles of npm, pnpm, Yarn and bun into one dependency graph, and lays a package's closure out for
 * Node. Nothing here touches the file system or the network.
 *
 * <p>Each field of a lockfile is followed into the graph, checked against the tarball, or reported when it changes. A
 * field with no effect can only make a manager install or run less than is reviewed, or repeats other fields. Any field
 * that is not listed here is BL708.
 *
 * <ul>
 *   <li>npm 2 to 4. Followed: {@code name}, {@code version}, {@code resolved}, {@code integrity}, {@code link}, {@code
 *       optional}, {@code acceptDependencies}, {@code peerDependenciesMeta}, a project's {@code devDependencies}.
 *       Checked: {@code dependencies}, {@code optionalDependencies}, {@code peerDependencies}, {@code bin}, {@code os},
 *       {@code cpu}, {@code libc}, {@code inBundle}, {@code bundleDependencies}, {@code hasShrinkwrap}. Reported:
 *       {@code scripts}, {@code patched}, {@code npmExtensionHash}, a package that only version 2's copy for npm 6 has.
 *       No effect: {@code hasInstallScript}, {@code dev}, {@code devOptional}, {@code peer}, {@code extraneous}, {@code
 *       engines}, {@code workspaces}, {@code license}, {@code funding}, {@code deprecated}, {@code
 *       packageExtensionsHash}, {@code packageExtensionsApplied}, {@code npmExtensionApplied}.
 *   <li>npm 1. Followed: {@code version} (an address too), {@code resolved}, {@code integrity}, {@code from}, {@code
 *       optional}, {@code dependencies}. Checked: {@code requires}, {@code bundled}. No effect: {@code dev}, {@code
 *       devOptional}, {@code peer}, {@code extraneous}.
 *   <li>pnpm, with {@code packages} over {@code snapshots}. Followed: The key, {@code name}, {@code version}, {@code
 *       optional}, {@code importers}, {@code configDependencies}, {@code packageManagerDependencies}; {@code
 *       resolution} with {@code type}, {@code integrity}, {@code tarball}, {@code gitHosted}, {@code directory}, {@code
 *       repo}, {@code commit}, {@code path}, {@code variants}. Checked: {@code dependencies}, {@code
 *       optionalDependencies}, {@code peerDependencies}, {@code os}, {@code cpu}, {@code libc}; {@code overrides}
 *       against the project's. Reported: {@code patchedDependencies}, {@code patched}, {@code pnpmfileChecksum}, {@code
 *       onlyBuiltDependencies}, {@code neverBuiltDependencies}, an {@code id} or {@code name} of another package. No
 *       effect: {@code hasBin}, {@code requiresBuild}, {@code prepare}, {@code dev}, {@code engines}, {@code
 *       deprecated}, {@code bundledDependencies}, {@code transitivePeerDependencies}, {@code peerDependenciesMeta},
 *       {@code dependenciesMeta}, {@code specifiers}, {@code publishDirectory}, {@code linkDirectory}, {@code
 *       settings}, {@code catalogs}, {@code time}, {@code ignoredOptionalDependencies}, {@code
 *       packageExtensionsChecksum}, {@code untrackedPnpmfileReadPackageHook}.
 *   <li>Yarn classic. Followed: The patterns, {@code version}, {@code resolved}, {@code integrity}. Checked: {@code
 *       dependencies}, {@code optionalDependencies}. Reported: A {@code name} that no pattern has, a {@code uid} that
 *       is no hash, {@code registry}, {@code permissions}, {@code prebuiltVariants}.
 *   <li>Yarn Berry. Followed: The descriptors, {@code resolution} with {@code __archiveUrl} and {@code locator}, {@code
 *       checksum}, {@code cacheKey}, {@code dependenciesMeta}. Checked: {@code dependencies}, {@code peerDependencies},
 *       {@code bin}, {@code conditions}. Reported: {@code patch:}, {@code linkType: soft} on a registry package. No
 *       effect: {@code version}, {@code languageName}, {@code peerDependenciesMeta}.
 *   <li>bun. Followed: The id, address and integrity, {@code workspaces}. Checked: {@code dependencies}, {@code
 *       optionalDependencies}, {@code peerDependencies}, {@code bin}, {@code binDir}, {@code os}, {@code cpu}, {@code
 *       bundled}; {@code overrides} against the project's. Reported: {@code patchedDependencies}, {@code
 *       trustedDependencies}. No effect: {@code hasInstallScript}, {@code libc}, {@code optionalPeers}, {@code
 *       catalog}, {@code catalogs}, {@code configVersion}.
 * </ul>
 *
 * <p>An integrity pins nothing if a manager could read it in another way: with an algorithm other than SHA-1, 256, 384
 * or 512, or with several digests in pnpm or bun. The tarball at the entry's address is then compared.
 *
 * <p>{@code RealManagersTest} holds this list to the real package managers. Whenever one runs a script or installs a
 * file that the review did not account for, the review must not exit 0.
 *
 * <p>A tree is laid out from the graph alone: breadth first, each package at the top unless its name is taken. So the
 * same versions give the same tree, and share cached observations, whichever package manager wrote them.
 */
@NullMarked
@ValueStyle
package dev.behaviorlock.npm.lockfile;

import dev.behaviorlock.api.value.ValueStyle;
import org.jspecify.annotations.NullMarked;
