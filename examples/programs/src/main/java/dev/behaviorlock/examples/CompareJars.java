package dev.behaviorlock.examples;

import dev.behaviorlock.api.profile.Subject;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.engine.Program;
import dev.behaviorlock.evidence.StoredProfile;
import dev.behaviorlock.npm.BehaviorLock;
import dev.behaviorlock.report.ReportFormat;
import java.nio.file.Path;

/**
 * Runs your own Java source file against two versions of a jar, prints what the new one began doing, and leaves both profiles in
 * the current directory. Arguments: Use.java GROUP:ARTIFACT OLD_VERSION OLD.jar NEW_VERSION NEW.jar.
 */
public final class CompareJars {
    private CompareJars() {}

    public static void main(String[] args) {
        try (BehaviorLock lock = BehaviorLock.builder().build()) {
            StoredProfile older = observe(lock, Path.of(args[0]), args[1], args[2], Path.of(args[3]));
            StoredProfile newer = observe(lock, Path.of(args[0]), args[1], args[4], Path.of(args[5]));
            Report report = lock.compare(older, newer);
            System.out.println(
                    newer.profile().subject().purl() + ": " + report.verdict().id());
            System.out.print(ReportFormat.TEXT.render(report));
        }
    }

    private static StoredProfile observe(BehaviorLock lock, Path use, String name, String version, Path jar) {
        Program program = Program.builder()
                .subject(Subject.builder()
                        .ecosystem("maven")
                        .name(name)
                        .version(version)
                        .build())
                .putFiles("library.jar", jar)
                .putFiles("Use.java", use)
                .runtime(Path.of(System.getProperty("java.home")))
                .addCommand("java", "-cp", "library.jar", "Use.java")
                .build();
        return lock.capture(program, Path.of(version + ".profile.json"));
    }
}
