package dev.behaviorlock.quarantine.builtin;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.behaviorlock.api.isolation.StepResult;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.common.json.JsonException;
import dev.behaviorlock.common.json.JsonValue;
import dev.behaviorlock.quarantine.operation.Reason;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * What one run of Node's test runner reported. The report is untrusted, so the host counts the events itself, and no
 * line can take back a failure, a test that never ended, or the runner's exit status.
 */
final class TestLog {
    /** A test, or a whole file where the name is empty. */
    record Test(String file, String name) {
        @Override
        public String toString() {
            return name.isEmpty() ? file : file + ": " + name;
        }
    }

    /** Node's exit code for an option that it does not know. */
    private static final int INVALID_ARGUMENT = 9;

    private final Optional<StepResult> runner;
    private final List<Test> passed = new ArrayList<>();
    private final List<String> failed = new ArrayList<>();
    private final Set<String> files = new TreeSet<>();
    private final Set<String> plainFiles = new TreeSet<>();
    private final Map<Test, Integer> pending = new LinkedHashMap<>();
    private final Set<String> vouched = new HashSet<>();
    private final StringBuilder printed = new StringBuilder();
    private int skipped;
    private boolean ended;
    private boolean tampered;

    TestLog(Optional<StepResult> runner, byte[] stdout, String nonce) {
        this.runner = runner;
        for (String line : new String(stdout, UTF_8).lines().toList()) {
            try {
                tampered |= ended;
                add(Json.read(line.getBytes(UTF_8), "the report"));
            } catch (JsonException e) {
                tampered = true;
            }
        }
        Matcher mark = Pattern.compile(Pattern.quote(nonce) + ":([0-9a-f]+);").matcher(printed);
        while (mark.find()) {
            vouched.add(mark.group(1));
        }
    }

    private void add(JsonValue line) {
        String event = line.get("event").asString();
        switch (event) {
            case "end" -> ended = true;
            case "stdout" -> printed.append(line.get("text").asString());
            case "stderr" -> {}
            case "enqueue", "pass", "fail" -> addTestEvent(event, line);
            default -> tampered = true;
        }
    }

    private void addTestEvent(String event, JsonValue line) {
        String kind = line.get("kind").asString();
        boolean wholeFile = kind.equals("file");
        Test test = new Test(
                line.get("file").asString(), wholeFile ? "" : line.get("name").asString());
        if (!wholeFile) {
            pending.merge(test, event.equals("enqueue") ? 1 : -1, Integer::sum);
        }
        if (event.equals("enqueue")) {
            if (wholeFile) {
                files.add(test.file());
            }
        } else if (line.get("excused").asBoolean()) {
            skipped += kind.equals("test") ? 1 : 0;
        } else if (event.equals("fail")) {
            failed.add(test + ": " + line.get("message").asString());
        } else if (wholeFile) {
            plainFiles.add(test.file());
        } else if (kind.equals("test")) {
            passed.add(test);
        }
    }

    List<Test> passed() {
        return passed;
    }

    /** Returns the files that ended well without declaring a test. Node counts each as one that passed. */
    Set<String> plainFiles() {
        return plainFiles;
    }

    /** Returns why this run is no pass. */
    List<Reason> problems() {
        if (tampered) {
            return List.of(Reason.failed("report-forged", "something other than Node's runner wrote to its report"));
        }
        if (!failed.isEmpty()) {
            return List.of(Reason.failed("tests-failed", failed.size() + " failure(s), first " + failed.get(0)));
        }
        if (!ended && files.isEmpty() && runner.flatMap(StepResult::exitCode).equals(Optional.of(INVALID_ARGUMENT))) {
            return List.of(Reason.blocked(
                    "worker-failed",
                    "the sandbox's Node does not know the runner's options; use Node 18.19, or 20.10 or later"));
        }
        if (!ended || !runner.flatMap(StepResult::exitCode).equals(Optional.of(0))) {
            return List.of(Reason.failed(
                    "runner-failed",
                    "Node's runner ended with " + runner.map(BuiltIn::ending).orElse("no status")
                            + (ended ? ", although it reported no failure" : " before its report was whole")));
        }
        Stream<String> exited = files.stream()
                .filter(file -> !vouched.contains(HexFormat.of().formatHex(("/work/" + file).getBytes(UTF_8))))
                .map(file -> "'" + file + "' exited before it ran out of work, as process.exit() makes it");
        Stream<String> unfinished = pending.entrySet().stream()
                .filter(test -> test.getValue() > 0)
                .map(test -> "'" + test.getKey() + "' never ended");
        return Stream.concat(exited, unfinished)
                .limit(10)
                .map(what -> Reason.failed("tests-incomplete", what))
                .toList();
    }

    Map<String, Object> details() {
        return Json.object(
                "exitCode", runner.flatMap(StepResult::exitCode),
                "passed", (long) passed.size(),
                "failed", (long) failed.size(),
                "skipped", (long) skipped,
                "failures", BuiltIn.listed(failed),
                "filesWithoutTests", BuiltIn.listed(plainFiles),
                "problems", problems().stream().map(Reason::code).distinct().toList());
    }
}
