package dev.behaviorlock.cli;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.engine.policy.PolicyRules;
import dev.behaviorlock.report.ReportFormat;
import dev.behaviorlock.rules.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

final class RulesVerb extends Verb {
    @Parameters(paramLabel = "ID")
    List<String> ids = new ArrayList<>();

    @Option(names = "--format", paramLabel = "FORMAT")
    ReportFormat format = ReportFormat.TEXT;

    @Mixin
    PolicyOption policy = new PolicyOption();

    @Override
    int run(Console console) {
        List<Rule> all = PolicyRules.of(policy.read(), List.of()).all();
        List<Rule> rules =
                ids.isEmpty() ? all : ids.stream().map(id -> find(all, id)).toList();
        switch (format.id()) {
            case "text" -> rules.forEach(rule -> describe(console, rule));
            case "json" ->
                console.deliver(Json.write(rules.stream().map(RulesVerb::json).toList()), null);
            default -> throw new BehaviorLockException("rules has no " + format.id() + " format: choose text or json");
        }
        return 0;
    }

    private static Rule find(List<Rule> rules, String id) {
        return rules.stream()
                .filter(rule -> rule.id().id().equalsIgnoreCase(id))
                .findFirst()
                .orElseThrow(() ->
                        new BehaviorLockException("there is no rule '" + id + "': behaviorlock rules lists them"));
    }

    private void describe(Console console, Rule rule) {
        console.line("%s  %-8s  %s".formatted(rule.id(), rule.level().id(), rule.description()));
        if (ids.isEmpty()) {
            return;
        }
        if (!rule.details().isEmpty()) {
            console.line("  " + rule.details());
        }
        if (!rule.techniques().isEmpty()) {
            console.line("  Findings are consistent with MITRE ATT&CK " + String.join(", ", rule.techniques()) + ".");
        }
        rule.patterns().forEach(pattern -> console.line("    " + pattern));
    }

    private static Map<String, Object> json(Rule rule) {
        return Json.object(
                "ruleId", rule.id().id(),
                "reviewLevel", rule.level().id(),
                "description", rule.description(),
                "details", rule.details(),
                "techniques", rule.techniques(),
                "patterns", rule.patterns());
    }
}
