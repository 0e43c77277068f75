package dev.behaviorlock.cli;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.npm.BehaviorLock;
import dev.behaviorlock.npm.InstallScript;
import dev.behaviorlock.npm.InstallScripts;
import dev.behaviorlock.npm.ScriptApprovals;
import dev.behaviorlock.report.ReportFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

final class ApproveVerb extends Verb {
    @Option(names = "--write", arity = "1..*", paramLabel = "NAME")
    List<String> approve = new ArrayList<>();

    @Option(names = "--deny", arity = "1..*", paramLabel = "NAME")
    List<String> deny = new ArrayList<>();

    @Option(names = "--renew")
    boolean renew;

    @Option(names = "--since", paramLabel = "GIT_REF")
    @Nullable
    String since;

    @Mixin
    ProjectChoice project = new ProjectChoice();

    @Option(names = "--format", paramLabel = "FORMAT")
    ReportFormat format = ReportFormat.TEXT;

    @Mixin
    RunOptions run = new RunOptions();

    @Override
    int run(Console console) {
        if (Stream.of(!approve.isEmpty(), !deny.isEmpty(), renew, since != null)
                        .filter(given -> given)
                        .count()
                > 1) {
            throw new BehaviorLockException("Give only one of --write, --deny, --renew and --since.");
        }
        if (!List.of(ReportFormat.TEXT, ReportFormat.JSON).contains(format)) {
            throw new BehaviorLockException("approve prints text or json, not " + format + ".");
        }
        try (BehaviorLock lock = run.builder(console, project.policy(run)).build()) {
            InstallScripts result = call(lock.approvals(project.path));
            if (format.equals(ReportFormat.JSON)) {
                console.deliver(Json.write(ScriptsOutput.json(result)), null);
            } else {
                boolean listing = approve.isEmpty() && deny.isEmpty() && !renew;
                ScriptsOutput.text(result, listing).forEach(console::line);
            }
            if (!result.isComplete()) {
                return Cli.FAILED;
            }
            return renew && !result.scripts().stream().allMatch(InstallScript::isApproved) ? 1 : 0;
        }
    }

    private InstallScripts call(ScriptApprovals approvals) {
        if (!approve.isEmpty()) {
            return approvals.approve(approve);
        }
        if (!deny.isEmpty()) {
            return approvals.deny(deny);
        }
        if (since != null) {
            return approvals.listSince(since);
        }
        return renew ? approvals.renew() : approvals.list();
    }
}
