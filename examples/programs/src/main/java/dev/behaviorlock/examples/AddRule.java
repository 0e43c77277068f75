package dev.behaviorlock.examples;

import dev.behaviorlock.api.profile.BehaviorType;
import dev.behaviorlock.api.profile.Subject;
import dev.behaviorlock.api.report.Finding;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.api.report.RuleId;
import dev.behaviorlock.rules.Rule;
import dev.behaviorlock.rules.Rules;
import dev.behaviorlock.trace.TraceNormalizer;
import java.nio.file.Path;

/** Judges a trace with a rule of one's own, with the parser and the rules alone. Arguments: TRACE DOMAIN. */
public final class AddRule {
    private AddRule() {}

    public static void main(String[] args) {

        Rule internalHost = Rule.builder()
                .id(RuleId.of("ACME1"))
                .level(ReviewLevel.CRITICAL)
                .description("One of our own hosts was looked up")
                .matches((behavior, occurrence) -> behavior.type().equals(BehaviorType.NETWORK_DNS)
                        && occurrence.target().endsWith("." + args[1]))
                .build();
        Rules rules = Rules.builder()
                .add(internalHost)
                .credentialLocation("~/.config/acme")
                .build();

        Subject subject = Subject.builder().name("tool").version("1.0.0").build();
        for (Finding finding : rules.judge(new TraceNormalizer().profile(Path.of(args[0]), subject))
                .added()) {
            System.out.println(finding.reviewLevel() + " " + finding.ruleId() + " " + finding.reason());
        }
    }
}
