package dev.behaviorlock.examples;

import dev.behaviorlock.quarantine.Quarantine;
import dev.behaviorlock.quarantine.Request;
import dev.behaviorlock.quarantine.Result;
import java.nio.file.Path;

/** Runs a project's tests on an untrusted patch. Arguments: REPOSITORY BASE PATCH. */
public final class QuarantinePatch {
    private QuarantinePatch() {}

    public static void main(String[] args) {

        Request request = Request.builder()
                .operation("node-test/v1")
                .repository(Path.of(args[0]))
                .base(args[1])
                .patch(Path.of(args[2]))
                .build();
        Result result = Quarantine.builder().build().run(request);
        System.out.println(result.status() + " on " + result.binding().base().orElseThrow());
        result.report().ifPresent(report -> System.out.println("began doing: " + report.highestReviewLevel()));
    }
}
