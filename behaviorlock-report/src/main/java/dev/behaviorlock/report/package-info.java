/**
 * Writes a report for a terminal, a pull request, a program, a code scanner or a browser. Text that a package controls
 * stays text in every format.
 *
 * <pre>{@code
 * String comment = ReportFormat.MARKDOWN.render(Report.of(comparison));
 * ReportFormat.TEXT.write(report, RenderOptions.builder().verbose(true).build(), System.out);
 * }</pre>
 */
@NullMarked
package dev.behaviorlock.report;

import org.jspecify.annotations.NullMarked;
