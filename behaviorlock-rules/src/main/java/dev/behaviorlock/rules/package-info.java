/**
 * Compares two profiles and gives each addition a rule and a review level.
 *
 * <pre>{@code
 * Rules rules = Rules.builder().credentialLocation("~/.config/acme").secretVariable("ACME_*").build();
 * Comparison comparison = rules.compare(baseline, candidate);
 * List<RuleId> matched = comparison.added().stream().map(Finding::ruleId).distinct().toList();
 * }</pre>
 */
@NullMarked
@ValueStyle
package dev.behaviorlock.rules;

import dev.behaviorlock.api.value.ValueStyle;
import org.jspecify.annotations.NullMarked;
