package dev.behaviorlock.npm.review;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.engine.Mode;
import dev.behaviorlock.npm.Batch;
import dev.behaviorlock.npm.BehaviorLock;
import dev.behaviorlock.npm.DependencyUpdate;
import dev.behaviorlock.npm.PackageRef;
import dev.behaviorlock.npm.testing.FixturePackage;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A path into a zip file is read where that is enough, and refused before anything runs where it is not. */
class OtherFileSystemTest extends ProjectFixture {
    private static final FixturePackage PLAIN = FixturePackage.named("sample", "1.0.0");
    private static final FixturePackage SCRIPTED =
            FixturePackage.named("sample", "2.0.0").script("install", "true");

    private FileSystem zip;

    @BeforeEach
    void open() throws IOException {
        zip = FileSystems.newFileSystem(home.resolve("files.zip"), Map.of("create", "true"));
        policy = installScripts().mode(Mode.STATIC).build();
    }

    @AfterEach
    void close() throws IOException {
        zip.close();
    }

    @Test
    void tarballsLockfilesAndProfilesAreRead() throws IOException {
        PackageRef older = PackageRef.of(Files.write(zip.getPath("/old.tgz"), PLAIN.tarball()));
        Report diff = with(lock -> lock.diff(older, PackageRef.ofTarball(SCRIPTED.tarball()), home.resolve("kept")));
        assertEquals(List.of("sample BL700 true"), findings(diff));

        Path head = write(zip.getPath("/head/package-lock.json"), Files.readString(head(SCRIPTED)));
        assertEquals(findings(diff), findings(review(base(PLAIN), head.getParent())));

        try (Stream<Path> files = Files.list(home.resolve("kept"))) {
            for (Path file : files.toList()) {
                Files.copy(file, zip.getPath("/" + file.getFileName()));
            }
        }
        assertEquals(
                findings(diff),
                findings(with(lock -> lock.compare(
                        lock.profiles().read(zip.getPath("/baseline.profile.json")),
                        lock.profiles().read(zip.getPath("/candidate.profile.json"))))));
    }

    @Test
    void whatNeedsARealDiskIsRefusedAtOnce() {
        PackageRef plain = PackageRef.ofTarball(PLAIN.tarball());
        Path place = zip.getPath("/place");
        Path directory = write(zip.getPath("/package/package.json"), "{}").getParent();
        DependencyUpdate update = update(base(PLAIN), head(SCRIPTED));
        try (BehaviorLock lock = builder().build()) {
            for (Runnable use : List.<Runnable>of(
                    () -> lock.diff(plain, plain, place),
                    () -> lock.capture(plain, Phase.LIFECYCLE, place),
                    () -> lock.review(update, place),
                    () -> PackageRef.of(directory),
                    () -> Batch.builder().output(place).build(),
                    () -> builder().cacheDirectory(place))) {
                refused("not on the default file system", use);
            }
        }
        assertEquals(List.of(), progress);
    }
}
