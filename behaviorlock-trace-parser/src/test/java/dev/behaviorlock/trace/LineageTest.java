package dev.behaviorlock.trace;

import static dev.behaviorlock.trace.Traces.FORK;
import static dev.behaviorlock.trace.Traces.NORMALIZER;
import static dev.behaviorlock.trace.Traces.THREAD;
import static dev.behaviorlock.trace.Traces.acts;
import static dev.behaviorlock.trace.Traces.capture;
import static dev.behaviorlock.trace.Traces.captured;
import static dev.behaviorlock.trace.Traces.evidence;
import static dev.behaviorlock.trace.Traces.installed;
import static dev.behaviorlock.trace.Traces.only;
import static dev.behaviorlock.trace.Traces.step;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.api.isolation.RunOutcome;
import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.Evidence;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.profile.Provenance;
import dev.behaviorlock.api.profile.Signal;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class LineageTest {
    /** Processes 2 and 3 are the steps of two packages, and both are running. */
    private static Profile twoSteps(String lines, boolean firstObserved) {
        String second = "1 " + FORK + ") = 3\n3 execve(\"/bin/sh\", [\"sh\"], 0x1) = 0\n";
        var steps = List.of(
                step("pkg", 2, 2).observed(firstObserved).build(),
                step("@s/dep", 3, 4).build());
        return NORMALIZER.normalize(evidence(second + lines + "3 +++ exited with 0 +++\n")
                .capture(capture().steps(steps).build())
                .build());
    }

    private static List<String> deletions(Profile profile) {
        return profile.behaviors().stream()
                .filter(b -> b.operation().equals("delete"))
                .map(b -> b.owner() + " " + b.target())
                .toList();
    }

    @Test
    void childrenThatAppearBeforeTheirClonesReturnGetTheRightOwners() {
        Profile profile = twoSteps("""
                2 vfork( <unfinished ...>
                3 vfork( <unfinished ...>
                11 unlink("b") = 0
                10 unlink("a") = 0
                3 <... vfork resumed>) = 5 /* 11 in strace's PID NS */
                2 <... vfork resumed>) = 4 /* 10 in strace's PID NS */
                10 unlink("/proc/4/x") = 0
                """, true);
        assertEquals(List.of("@s/dep $PACKAGE/b", "pkg $PACKAGE/a", "pkg /proc/self/x"), deletions(profile));
    }

    @Test
    void aChildOfEitherOfTwoKilledParentsHasNoKnownOwner() {
        Profile profile =
                twoSteps("2 vfork( <unfinished ...>\n3 vfork( <unfinished ...>\n10 unlink(\"a\") = 0\n", true);
        assertEquals(List.of("(unknown) $UNKNOWN/a"), deletions(profile));
    }

    @Test
    void aCloneThatNeverReturnedDoesNotClaimLaterChildren() {
        Profile profile = twoSteps("""
                2 fork() = 9
                9 vfork( <unfinished ...>
                9 +++ killed by SIGKILL +++
                3 vfork( <unfinished ...>
                10 unlink("a") = 0
                3 <... vfork resumed>) = 10
                """, true);
        assertEquals(List.of("@s/dep $PACKAGE/a"), deletions(profile));
    }

    @Test
    void processesEndEvenWhereNoLineSaysSo() {
        StringBuilder trace = new StringBuilder();
        for (int pid = 2; pid < 70_000; pid++) {
            trace.append("1 fork() = ").append(pid).append('\n').append(pid).append(" exit_group(0) = ?\n");
        }
        trace.append("1 chdir(\"/etc\") = 0\n1 vfork( <unfinished ...>\n69999 unlink(\"a\") = 0\n");
        assertEquals(List.of("pkg /etc/a"), deletions(Traces.supplied(trace.toString())));
    }

    @Test
    void aReusedPidBelongsToItsNewParent() {
        Profile profile = twoSteps(
                "2 fork() = 10\n10 unlink(\"a\") = 0\n10 +++ exited with 0 +++\n3 fork() = 10\n10 unlink(\"b\") = 0\n",
                true);
        assertEquals(List.of("@s/dep $PACKAGE/b", "pkg $PACKAGE/a"), deletions(profile));
    }

    @Test
    void aPidOfAnotherNamespaceIsNotTakenForTheTracers() {
        Profile profile = twoSteps("""
                2 clone(child_stack=NULL, flags=CLONE_NEWPID|SIGCHLD) = 10
                10 fork() = 3
                11 unlink("a") = 0
                3 unlink("b") = 0
                """, true);
        assertEquals(List.of("@s/dep $PACKAGE/b", "pkg $PACKAGE/a"), deletions(profile));
    }

    @Test
    void anUnobservedStepAddsNothingButItsLinksAndWritesCount() {
        Profile profile = twoSteps("""
                1 unlink("/backend") = 0
                2 symlink("/home/runner", "/tmp/l") = 0
                2 creat("/tmp/tool", 0755) = 3
                3 access("/tmp/l/.netrc", F_OK) = 0
                3 execve("/tmp/tool", ["tool"], 0x1) = 0
                """, false);
        assertEquals(List.of("inspect $HOME/.netrc", "exec $TMP/tool"), acts(profile));
        assertEquals(Set.of("written"), only(profile, "exec").traits());
        assertEquals(List.of(3L), profile.processes().stream().map(p -> p.pid()).toList());
    }

    @Test
    void onlyAProcessThatStartsNoProgramIsAFork() {
        assertEquals(List.of(), acts("2 " + THREAD + ") = 3\n3 +++ exited with 0 +++\n"));
        assertEquals(List.of("exec /bin/id"), acts("2 fork() = 3\n3 execve(\"/bin/id\", [\"id\"], 0x1) = 0\n"));
        assertEquals(List.of("fork /bin/sh -c"), acts("2 fork() = 3\n3 +++ exited with 0 +++\n"));
    }

    @Test
    void anOccurrenceNamesTheInterpreterAndItsScript() {
        Profile profile = captured("""
                2 execve("/usr/bin/node", ["node", "-r", "x", "--no-warnings", "lib/../install.js", "y"], 0x1) = 0
                2 open("/home/runner/.npmrc", O_RDONLY) = 3
                """);
        assertEquals(
                "/usr/bin/node $PACKAGE/install.js",
                only(profile, "read").occurrences().get(0).program());
        assertEquals(4, only(profile, "read").evidence().get(0).line());
    }

    @Test
    void withoutStepsTheSubjectOwnsEverything() {
        var evidence = evidence("1 unlink(\"a\") = 0\n")
                .capture(capture().steps(List.of()).build());
        assertEquals(List.of("pkg $WORK/a"), deletions(NORMALIZER.normalize(evidence.build())));
    }

    @Test
    void aSurvivorIsNamedByItsProgram() {
        var evidence =
                evidence("2 fork() = 3\n3 execve(\"/bin/sleep\", [\"sleep\"], 0x1) = 0\n3 +++ killed by SIGKILL +++\n");
        Profile profile = NORMALIZER.normalize(
                evidence.capture(capture().survivors(List.of(3L)).build()).build());
        assertEquals("/bin/sleep", only(profile, "running").target());
        assertEquals("pkg", only(profile, "running").owner());
    }

    @Test
    void aStepThatNeverStartedOrAnUnreadableLineMakesTheProfileIncomplete() {
        assertTrue(captured("").isComplete());
        assertFalse(captured("2 open(\"a\", O_RDO\n").isComplete());
        var steps = List.of(step("pkg", 2, 2).build(), step("@s/dep", 0, 0).build());
        Profile profile = NORMALIZER.normalize(
                evidence("").capture(capture().steps(steps).build()).build());
        assertFalse(profile.isComplete());
        assertEquals(
                List.of(NoticeKind.STEP_NEVER_STARTED.of("postinstall", "@s/dep")),
                profile.coverage().gaps());
    }

    @Test
    void aCaptureThatWasStoppedStillShowsWhatWasSeen() {
        String trace =
                "1 fork() = 2\n2 execve(\"/bin/sh\", [\"sh\"], 0x1) = 0\n2 unlink(\"a\" <unfinished ...>\n3 open(\"/ho";
        Profile profile = NORMALIZER.normalize(Evidence.builder()
                .capture(capture().outcome(RunOutcome.TRACE_INCOMPLETE).build())
                .artifacts(Map.of(Evidence.TRACE, Traces.text(trace)))
                .build());
        assertEquals(List.of("delete $PACKAGE/a"), acts(profile));
        assertEquals("unknown", only(profile, "delete").outcome());
        assertFalse(profile.isComplete());
    }

    @Test
    void manifestsGiveBehaviorsWithOrWithoutATrace() {
        var declared = List.of(installed("pkg", "1.2.3")
                .scripts(Map.of(
                        "postinstall",
                        "check pkg 1.2.3 && get https://1.2.3.x.invalid/v1.2.3",
                        "install",
                        "node-gyp rebuild"))
                .implicitGyp(true)
                .bins(Map.of("ls", "bin/ls.js"))
                .externalSources(Map.of("left", "git+https://x.invalid/left.git"))
                .metadataMismatches(Map.of("scripts", "differs"))
                .build());
        var inspected = capture().packages(declared).steps(List.of()).provenance(Provenance.STATIC);
        Profile profile = NORMALIZER.normalize(
                Evidence.builder().capture(inspected.build()).build());
        assertEquals(
                List.of(
                        "provide ls",
                        "differ scripts [differs]",
                        "postinstall check pkg <version> && get https://1.2.3.x.invalid/v<version>",
                        "install node-gyp rebuild",
                        "depend left [git+https://x.invalid/left.git]"),
                acts(profile));
        assertEquals(Set.of("implicit"), only(profile, "install").traits());
        assertEquals(
                3,
                NORMALIZER
                        .normalize(Evidence.builder()
                                .capture(inspected.phase(Phase.IMPORT).build())
                                .build())
                        .behaviors()
                        .size());

        Behavior ran = only(
                NORMALIZER.normalize(evidence("")
                        .capture(capture().packages(declared).build())
                        .build()),
                "postinstall");
        assertEquals(Signal.DECLARED, ran.signal());
        assertEquals(2, ran.evidence().get(0).line());
    }

    @Test
    void aSequenceNeedsOrderAndOneLineage() {
        String read = " open(\"/home/runner/.npmrc\", O_RDONLY) = 3\n";
        String connect =
                " connect(4, {sa_family=AF_INET, sin_port=htons(80), sin_addr=inet_addr(\"192.0.2.1\")}, 16) = 0\n";
        Profile inherited = captured("2" + read + "2 fork() = 3\n3" + connect);
        assertEquals(
                List.of(List.of(
                        only(inherited, "read").id(), only(inherited, "connect").id())),
                inherited.sequences().stream().map(s -> s.behaviorIds()).toList());
        assertEquals(List.of(), captured("2" + connect + "2" + read).sequences());
        assertEquals(
                List.of(),
                captured("2 fork() = 3\n2 fork() = 4\n3" + read + "4" + connect).sequences());
        assertEquals(
                1,
                captured("2" + connect + "2 creat(\"x\", 0755) = 5\n2 execve(\"./x\", [\"x\"], 0x1) = 0\n")
                        .sequences()
                        .size());
    }
}
