package dev.behaviorlock.npm.review;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.engine.Mode;
import dev.behaviorlock.npm.PackageRef;
import dev.behaviorlock.npm.testing.FixturePackage;
import dev.behaviorlock.npm.testing.RawTar;
import dev.behaviorlock.report.ReportFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What one package manager makes of a tarball, and another does not. */
class ManagerDifferencesTest extends ProjectFixture {
    private static final String SCRIPTED =
            "{\"name\":\"kit\",\"version\":\"1.0.1\",\"scripts\":{\"postinstall\":\"true\"}}";

    @ParameterizedTest
    @EnumSource(Lockfiles.class)
    void onlyYarnBuildsABindingGypBesideAPreinstallScript(Lockfiles kind) {
        policy = installScripts().mode(Mode.STATIC).build();
        FixturePackage older = FixturePackage.named("kit", "1.0.0").script("preinstall", "true");
        FixturePackage newer = FixturePackage.named("kit", "1.0.1")
                .script("preinstall", "true")
                .file("binding.gyp", "{}");
        assertEquals(
                kind == Lockfiles.YARN || kind == Lockfiles.BERRY ? List.of("kit BL700 node-gyp rebuild") : List.of(),
                findings(review(project("base", kind, older), project("head", kind, newer))));
    }

    @Test
    void aSecondManifestThatPnpmExtractsIsAFinding() {
        FixturePackage newer = FixturePackage.named("kit", "1.0.1").file("x/../package.json", SCRIPTED);
        assertEquals(
                List.of("kit BL710 package/x/../package.json"),
                findings(review(
                        project("base", Lockfiles.PNPM, FixturePackage.named("kit", "1.0.0")),
                        project("head", Lockfiles.PNPM, newer))));
    }

    @Test
    void soIsALinkThatYarnPutsOverTheManifest() throws IOException {
        Path linked = Files.write(
                home.resolve("linked.tgz"),
                new RawTar()
                        .file("package/package.json", "{\"name\":\"kit\",\"version\":\"1.0.1\"}")
                        .file("package/other.json", SCRIPTED)
                        .link("package/package.json", '2', "other.json")
                        .gzipped());
        Path plain = FixturePackage.named("kit", "1.0.0").writeTarball(home);
        Report report =
                with(lock -> lock.diff(PackageRef.parse(plain.toString()), PackageRef.parse(linked.toString())));
        assertEquals(List.of("kit BL710 package/package.json"), findings(report));
        contains(ReportFormat.TEXT.render(report), "with Yarn 1, Yarn 4 package.json is a link");
    }
}
