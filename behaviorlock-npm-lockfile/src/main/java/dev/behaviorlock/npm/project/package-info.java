/** The files beside a lockfile that decide an install with it: manifests, and each package manager's settings. */
@NullMarked
package dev.behaviorlock.npm.project;

import org.jspecify.annotations.NullMarked;
