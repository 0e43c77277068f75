/**
 * Writes a report for a terminal, a pull request, a program, a code scanner or a browser. Text that a package controls
 * stays text in every format.
 *
 * <pre>{@code
 * ReportFormat.MARKDOWN.write(report, RenderOptions.builder().toolVersion("1.0.0").build(), System.out);
 * }</pre>
 */
@NullMarked
package dev.behaviorlock.report;

import org.jspecify.annotations.NullMarked;
