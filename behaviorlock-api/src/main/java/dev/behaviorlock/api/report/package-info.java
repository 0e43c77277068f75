/** What a new version began doing. Start at {@link dev.behaviorlock.api.report.Report}. */
@NullMarked
package dev.behaviorlock.api.report;

import org.jspecify.annotations.NullMarked;
