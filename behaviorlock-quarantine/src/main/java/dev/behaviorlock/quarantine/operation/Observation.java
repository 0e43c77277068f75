package dev.behaviorlock.quarantine.operation;

import dev.behaviorlock.api.isolation.RunResult;
import dev.behaviorlock.api.report.Report;

/**
 * Traced runs of one program before and after a patch.
 *
 * @param base the run on the tree before the patch
 * @param patched the run on the patched tree
 * @param report what only the patched tree did, under the policy's rules. With no patch, that is all that the tree did
 */
public record Observation(RunResult base, RunResult patched, Report report) {}
