package dev.behaviorlock.engine.run;

import dev.behaviorlock.api.isolation.Availability;
import dev.behaviorlock.api.isolation.EnforcementReport;
import dev.behaviorlock.api.isolation.IsolatedRunner;
import dev.behaviorlock.api.isolation.RunOutcome;
import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.api.isolation.RunResult;
import dev.behaviorlock.api.isolation.Tool;
import dev.behaviorlock.api.isolation.Toolchain;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A backend that runs nothing and remembers what it was asked. */
final class RecordingRunner implements IsolatedRunner {
    final List<String> calls = new ArrayList<>();
    String nodeVersion = "";
    int dialect = 1;
    boolean onlyByName;
    Map<String, String> options = Map.of();
    private final String id;
    private final int priority;
    private final boolean usable;

    RecordingRunner(String id, int priority, boolean usable) {
        this.id = id;
        this.priority = priority;
        this.usable = usable;
    }

    @Override
    public String id() {
        return id;
    }

    @Override
    public int priority() {
        return priority;
    }

    @Override
    public boolean isChosenOnlyByName() {
        return onlyByName;
    }

    @Override
    public IsolatedRunner configure(Map<String, String> chosen) {
        options = chosen;
        return onlyByName ? this : IsolatedRunner.super.configure(chosen);
    }

    @Override
    public Availability probe() {
        calls.add("probe");
        Toolchain toolchain = Toolchain.builder()
                .backend(id)
                .architecture("x86_64")
                .traceDialect(dialect)
                .tools(Map.of(
                        "node",
                        Tool.builder().path("/bin/node").version(nodeVersion).build()))
                .build();
        return usable
                ? Availability.usable(toolchain, enforcement())
                : Availability.unusable(id, id + " is broken", "mend " + id);
    }

    @Override
    public RunResult run(RunRequest request) {
        calls.add("run");
        return RunResult.builder()
                .outcome(RunOutcome.BACKEND_FAILURE)
                .detail("it only records")
                .enforcement(enforcement())
                .build();
    }

    private EnforcementReport enforcement() {
        return EnforcementReport.builder().backend(id).build();
    }
}
