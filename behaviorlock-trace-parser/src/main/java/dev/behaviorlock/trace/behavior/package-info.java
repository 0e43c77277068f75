/**
 * From system calls, manifests and the sinkhole's log to behaviors.
 *
 * <p>Starting a step's own command is no {@code process.exec}: {@code package.script} stands for it. A file that the
 * run moved or hard-linked from outside the tree and {@code $TMP} is reported under its first name too.
 *
 * <p>Opening a directory is {@code inspect}, or {@code list} when it is done as {@code opendir} does it. Entering a
 * directory is {@code inspect} when nothing in it is used afterwards. A {@code search} is also a program that was
 * looked for in two or more directories and never started. A trapped call is an {@code observation.escape} with the
 * target {@code SIGSYS}.
 *
 * <p>The Node preload reports a variable by calling {@code access} on {@code /.behaviorlock/env/read/NAME}, with the
 * name percent-encoded, and a listing on {@code /.behaviorlock/env/list}. The rest of {@code /.behaviorlock} holds the
 * preload itself, and reading it is no behavior.
 */
@NullMarked
package dev.behaviorlock.trace.behavior;

import org.jspecify.annotations.NullMarked;
