package dev.behaviorlock.npm.review;

import static dev.behaviorlock.npm.testing.FixturePackage.named;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.engine.Mode;
import dev.behaviorlock.npm.DependencyUpdate;
import dev.behaviorlock.npm.testing.FixturePackage;
import dev.behaviorlock.npm.testing.TestRegistry;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What a lockfile and the files beside it say beyond the graph. {@code RealManagersTest} has the managers' side. */
class LockfileAuditTest extends ProjectFixture {
    private final FixturePackage a = named("a", "1.0.0");

    @BeforeEach
    void runNothing() {
        policy = policy.toBuilder().mode(Mode.STATIC).build();
    }

    /** Writes one lockfile on both sides, the head's with an edit. */
    private Report edited(Lockfiles kind, String from, String to, FixturePackage... packages) {
        project("base", kind, packages);
        write(home.resolve("head/" + kind.file), kind.of(packages).replace(from, to));
        return review();
    }

    private Report review() {
        return review(home.resolve("base"), home.resolve("head"));
    }

    private void publishManager(String id) {
        String[] parts = id.replace("yarn@4", "@yarnpkg/cli-dist@4").split("(?<=.)@", -1);
        registry.publish(named(parts[0], parts[1]));
    }

    private void beside(String file, String text, String... sides) {
        Stream.of(sides).forEach(side -> write(home.resolve(side + "/" + file), text.replace('\'', '"')));
    }

    private static List<String> all(Report report) {
        return report.added().stream()
                .filter(finding -> finding.reviewLevel().reaches(ReviewLevel.MEDIUM))
                .map(finding -> finding.ruleId() + " " + finding.reviewLevel().id() + " "
                        + finding.behavior().target())
                .sorted()
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    NPM   | '"dependencies":' | '"future":1,"dependencies":'
                    NPM   | '"packages"'      | '"future":1,"packages"'
                    PNPM  | '{integrity'      | '{future: 1, integrity'
                    PNPM  | '    dependencies' | '    future: 1\\n    dependencies'
                    YARN  | '  version'       | '  future "1"\\n  version'
                    BERRY | '  resolution'    | '  future: 1\\n  resolution'
                    BUN   | '"dependencies":' | '"future":1,"dependencies":'
                    """)
    void anUnknownFieldIsAFindingWhenItAppearsOrGoesAndNotWhileItStays(Lockfiles kind, String from, String to) {
        assertEquals(List.of("BL708 high future"), all(edited(kind, from, to.replace("\\n", "\n"), a)));
        assertEquals(List.of("BL708 high future"), all(review(home.resolve("head"), home.resolve("base"))));
        write(home.resolve("base/" + kind.file), kind.of(a).replace(from, to.replace("\\n", "\n")));
        assertEquals(List.of(), all(review()));
    }

    @Test
    void whatAManagerWouldNotReadIsAFinding() throws IOException {
        assertEquals(
                List.of("BL708 high hasBin"),
                all(edited(Lockfiles.PNPM, "    dependencies", "    hasBin: maybe\n    dependencies", a)));
        Files.writeString(home.resolve("head/pnpm-lock.yaml"), Lockfiles.PNPM.of(a), StandardCharsets.UTF_16);
        beside("package.json", "{}", "head");
        assertEquals(List.of("BL713 high pnpm-lock.yaml"), all(review()));
    }

    @Test
    void aCommandMustBeTheTarballsOwn() {
        FixturePackage tool = named("a", "1.0.0").field("bin", "./cli.js").file("cli.js", "");
        String at = "\"dependencies\":";
        assertEquals(List.of(), all(edited(Lockfiles.NPM, at, "\"bin\":{\"a\":\"cli.js\"}," + at, tool)));
        assertEquals(
                List.of("BL707 high bin.tsc"),
                all(edited(Lockfiles.NPM, at, "\"bin\":{\"tsc\":\"cli.js\"}," + at, tool)));
    }

    @Test
    void anEntryCannotHideADependencyFromItsTree() {
        FixturePackage user = named("user", "1.0.0").dependency("a", "1.0.0");
        assertEquals(
                List.of("BL707 high dependencies.a"), all(edited(Lockfiles.NPM, "{\"a\":\"1.0.0\"}", "{}", a, user)));
    }

    @Test
    void aBundleThatTheTarballLacksIsReviewedAsADownload() {
        FixturePackage inner = scripted("inner", "1.0.0", "");
        registry.publish(inner);
        String bundled = ",\"node_modules/a/node_modules/inner\":{\"version\":\"1.0.0\",\"inBundle\":true}\n}}";
        for (boolean held : List.of(true, false)) {
            FixturePackage holder = held ? named("a", "1.0.0").bundle(inner) : named("a", "2.0.0");
            base(holder);
            write(
                    home.resolve("head/package-lock.json"),
                    Lockfiles.NPM
                            .of(holder)
                            .replace("\"integrity\"", "\"bundleDependencies\":[\"inner\"],\"integrity\"")
                            .replace("\n}}", bundled));
            assertEquals(held ? List.of() : List.of("inner BL700 node s.js"), findings(review()));
        }
    }

    @Test
    void aMissingOptionalPackageCountsByWhatAnInstallWouldGet() {
        registry.publish(named("mac", "1.0.0").field("os", List.of("darwin")), named("here", "1.2.0"));
        registry.publish(scripted("win", "1.0.0", "").field("os", List.of("win32")));
        Function<String, Report> lacking = name -> review(
                base(a), head(named("a", "2.0.0").dependency(name, "1").entry("optionalDependencies", name, "1")));
        assertEquals(List.of("BL715 medium mac"), all(lacking.apply("mac")));
        assertEquals(List.of("BL715 medium unpublished"), all(lacking.apply("unpublished")));
        assertEquals(List.of("BL715 high win"), all(lacking.apply("win")));
        assertEquals(2, lacking.apply("here").exitCode(ReviewLevel.HIGH));
    }

    @Test
    void aMissingPeerIsNoFindingWhereTheProjectInstallsWithoutPeers() {
        base(a);
        head(named("a", "2.0.0").entry("peerDependencies", "peer", "1"));
        assertEquals(List.of("BL715 high peer"), all(review()));
        beside(".npmrc", "legacy-peer-deps=true", "base", "head");
        assertEquals(List.of(), all(review()));
    }

    @ParameterizedTest
    @EnumSource(names = {"NPM", "PNPM", "YARN", "BERRY", "BUN"})
    void whatPackageJsonAsksForAndTheLockfileLacksIsIncomplete(Lockfiles kind) {
        edited(kind, "", "", a);
        beside("package.json", "{}", "base");
        beside("package.json", "{'devDependencies': {'late': '1'}}", "head");
        assertEquals(List.of("(this project) . . FAILED"), rows(review()));
        beside("package.json", "{'devDependencies': {'late': '1'}}", "base");
        assertEquals(List.of(), rows(review()));
    }

    @Test
    void yarnsWorkspacesNeedNoEntryAndTheirDependenciesDo() {
        edited(Lockfiles.YARN, "", "", a);
        beside("package.json", "{'workspaces': ['{apps,libs}/*'], 'dependencies': {'own': '*'}}", "head");
        beside("libs/own/package.json", "{'name': 'own', 'dependencies': {'a': '1.0.0'}}", "head");
        assertEquals(List.of(), rows(review()));
        beside("libs/own/package.json", "{'name': 'own', 'dependencies': {'a': '2.0.0'}}", "head");
        assertEquals(List.of("(this project) libs/own libs/own FAILED"), rows(review()));
    }

    @ParameterizedTest
    @EnumSource(names = {"NPM", "PNPM", "BERRY", "BUN"})
    void aWorkspaceThatTheLockfileDoesNotKnowIsIncomplete(Lockfiles kind) {
        edited(kind, "", "", a);
        beside("package.json", "{'workspaces': ['libs/**', '!**/test/**']}", "head");
        beside("pnpm-workspace.yaml", "packages: ['libs/**', '!**/test/**']", "head");
        beside("libs/test/package.json", "{'dependencies': {'late': '1'}}", "head");
        beside("libs/own/package.json", "{'dependencies': {'late': '1'}}", "head");
        assertEquals(List.of("(this project) libs/own libs/own FAILED"), rows(review()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '"', textBlock = """
                    NPM  ; 'libs/ow?'
                    NPM  ; '/libs/[a-z]wn'
                    NPM  ; '!!libs/./@(own|other)'
                    NPM  ; 'libs/!(other)'
                    NPM  ; 'libs/+(o|w|n)'
                    NPM  ; '{apps,{libs,tools}}/*'
                    NPM  ; 'apps/../libs/*'
                    NPM  ; 'libs/own/**'
                    NPM  ; '!libs/**', 'libs/own'
                    BUN  ; 'libs/*', '!libs/*', 'libs/o*'
                    YARN ; 'libs/*', '!libs/own'
                    """)
    void noSpellingOfAPatternHidesAWorkspace(Lockfiles kind, String patterns) {
        edited(kind, "", "", a);
        beside("package.json", "{'workspaces': [" + patterns + "]}", "head");
        beside("libs/own/package.json", "{'dependencies': {'late': '1'}}", "head");
        assertEquals(List.of("(this project) libs/own libs/own FAILED"), rows(review()));
    }

    @Test
    void aWorkspaceCountsInsideAnotherInYamlAndUnderNpmsFirstFormat() {
        List<String> incomplete = List.of("(this project) libs/own libs/own FAILED");
        beside("package.json", "{'workspaces': ['libs']}", "head");
        beside("libs/package.json", "{'workspaces': ['*']}", "head");
        beside("libs/own/package.json", "{'dependencies': {'late': '1'}}", "head");
        assertEquals(incomplete, rows(editedAlone(Lockfiles.BERRY)));
        beside("package.json", "{'workspaces': ['libs/*']}", "head");
        beside("package-lock.json", "{'lockfileVersion': 1}", "base", "head");
        assertEquals(incomplete, rows(reviewOf("package-lock.json")));
        beside("pnpm-workspace.yaml", "packages: ['apps/*']", "head");
        beside("apps/own/package.yaml", "dependencies: {late: '1'}", "head");
        assertEquals(List.of("(this project) apps/own apps/own FAILED"), rows(editedAlone(Lockfiles.PNPM)));
    }

    private Report editedAlone(Lockfiles kind) {
        project("base", kind, a);
        project("head", kind, a);
        return reviewOf(kind.file);
    }

    private Report reviewOf(String lockfile) {
        return review(home.resolve("base/" + lockfile), home.resolve("head/" + lockfile));
    }

    @Test
    void aWorkspaceStandsForADependencyOnlyWhileItsVersionFits() {
        beside("package.json", "{'workspaces': ['libs/*']}", "base", "head");
        beside("libs/own/package.json", "{'name': 'own', 'version': '1.0.0'}", "base", "head");
        beside(
                "package-lock.json",
                "{'lockfileVersion': 3, 'packages': {'libs/own': {}, 'libs/user': {},"
                        + " 'node_modules/own': {'link': true, 'resolved': 'libs/own'}}}",
                "base",
                "head");
        for (String range : List.of("^1", "^2", "https://other.invalid/own.tgz")) {
            beside("libs/user/package.json", "{'dependencies': {'own': '" + range + "'}}", "head");
            boolean fits = range.equals("^1");
            assertEquals(fits ? List.of() : List.of("BL715 high own"), all(reviewOf("package-lock.json")));
            assertEquals(fits ? 0 : 2, editedAlone(Lockfiles.YARN).exitCode(ReviewLevel.HIGH));
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"NPM", "PNPM", "BUN"})
    void theProjectsOwnPeersAreInstalledToo(Lockfiles kind) {
        beside("package.json", "{'peerDependencies': {'late': '1'}}", "head");
        assertEquals(List.of("BL715 high late"), all(editedAlone(kind)));
        beside("package.json", "{'peerDependencies': {'late': '1'}}", "base");
        beside(".npmrc", "legacy-peer-deps=true\nauto-install-peers=false", "base", "head");
        assertEquals(List.of(), all(review()));
        beside(".npmrc", "", "head");
        assertEquals(List.of("BL715 high late"), all(review()));
    }

    @ParameterizedTest
    @EnumSource(names = {"PNPM", "BUN"})
    void aTagIsMetOnlyByALockfileThatWasWrittenForIt(Lockfiles kind) {
        project("base", kind, a);
        beside("package.json", "{'dependencies': {'a': 'next'}}", "head");
        for (String copy : List.of("next", "^1")) {
            beside(
                    kind.file,
                    kind == Lockfiles.PNPM
                            ? kind.of(a).replace("'", "") + "importers: {.: {dependencies: {a: {specifier: '" + copy
                                    + "', version: 1.0.0}}}}"
                            : kind.of(a)
                                    .replace(
                                            "\"workspaces\": {}",
                                            "'workspaces': {'': {'dependencies': {'a': '" + copy + "'}}}"),
                    "head");
            assertEquals(copy.equals("next") ? List.of() : List.of("BL715 high a"), all(review()));
        }
    }

    @ParameterizedTest
    @EnumSource(Lockfiles.class)
    void aDirectoryThatIsADependencyHasItsManifestReadToo(Lockfiles kind) {
        beside("package.json", "{'dependencies': {'own': 'file:./libs/own'}}", "base", "head");
        beside("libs/own/package.json", "{'name': 'own'}", "base", "head");
        assertEquals(List.of(), rows(editedAlone(kind)));
        beside("libs/own/package.json", "{'name': 'own', 'dependencies': {'late': '1'}}", "head");
        assertEquals(List.of("(this project) libs/own libs/own FAILED"), rows(review()));
    }

    @Test
    void anAliasOfAnotherNameIsNotMetByTheSameVersion() {
        beside("package.json", "{'dependencies': {'a': 'npm:a@1.0.0'}}", "head");
        assertEquals(List.of(), all(editedAlone(Lockfiles.BUN)));
        beside("package.json", "{'dependencies': {'a': 'npm:other@1.0.0'}}", "head");
        assertEquals(List.of("BL715 high a"), all(review()));
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
                    NPM,   npm@11.0.0,  pnpm@10.0.0
                    NPM,   npm@7.0.0,   npm@6.14.0
                    PNPM,  pnpm@9.0.0,  pnpm@8.15.0
                    YARN,  yarn@1.22.0, yarn@4.0.0
                    BERRY, yarn@4.0.0,  yarn@1.22.0
                    BUN,   bun@1.2.0,   npm@11.0.0
                    """)
    void aManagerThatDoesNotReadTheLockfileIsAFindingOnce(Lockfiles kind, String fitting, String other) {
        Stream.of(fitting, other).forEach(this::publishManager);
        beside("package.json", "{'packageManager': '" + fitting + "'}", "head");
        assertEquals(List.of(), all(editedAlone(kind)));
        beside("package.json", "{'packageManager': '" + other + "'}", "head");
        assertEquals(List.of("BL713 high packageManager"), all(review()));
        beside("package.json", "{'packageManager': '" + other + "'}", "base");
        assertEquals(List.of(), all(review()));
    }

    @Test
    void aLowerVersionOrAnotherFormatUnderTheSameNameIsAFinding() {
        assertEquals(List.of("BL713 medium yarn.lock"), all(edited(Lockfiles.BERRY, "version: 8", "version: 6", a)));
        beside("package.json", "{}", "base", "head");
        project("head", Lockfiles.YARN, a);
        assertEquals(List.of("BL713 high yarn.lock"), all(review()));
        publishManager("yarn@1.22.0");
        beside("package.json", "{'packageManager': 'yarn@1.22.0'}", "head");
        assertEquals(List.of(), all(review()));
        beside("package.json", "{}", "head");
        project("base", Lockfiles.PNPM, a);
        beside("pnpm-lock.yaml", "lockfileVersion: 5.4\nspecifiers: {}", "head");
        assertEquals(List.of("BL713 high pnpm-lock.yaml"), all(reviewOf("pnpm-lock.yaml")));
        base(a);
        write(home.resolve("head/package-lock.json"), Lockfiles.PNPM.of(a));
        assertEquals(List.of("BL713 high package-lock.json"), all(reviewOf("package-lock.json")));
    }

    @Test
    void anOverrideExcusesARangeAndMustBeMet() {
        FixturePackage user = named("user", "1.0.0").dependency("a", "1");
        base(a, user);
        head(named("a", "2.0.0"), user);
        assertEquals(List.of("BL715 high a"), all(review()));
        beside("package.json", "{'overrides': {'user': {'a': '2'}}}", "head");
        assertEquals(List.of(), all(review()));
        head(a, user);
        assertEquals(List.of("BL715 high a"), all(review()));
    }

    @Test
    void bothOfNpmsLockfilesAreReviewed() {
        base(a);
        head(scripted("a", "1.0.1", ""));
        write(home.resolve("head/npm-shrinkwrap.json"), Lockfiles.NPM.of(a));
        Report report = review();
        assertEquals(List.of("a BL700 node s.js"), findings(report));
        assertEquals(
                "head/package-lock.json",
                report.added().get(0).location().orElseThrow().file());
        write(home.resolve("alone/npm-shrinkwrap.json"), Lockfiles.NPM.of(a));
        assertEquals(List.of("BL713 high package-lock.json"), all(review(home.resolve("base"), home.resolve("alone"))));
    }

    @Test
    void aPatchIsHighWhereAnInstallWouldRunIt() {
        edited(Lockfiles.BUN, "", "", a);
        beside("package.json", "{'patchedDependencies': {'a@1.0.0': 'a.patch'}}", "base", "head");
        beside("a.patch", "+++ b/index.js\n+one\n", "base", "head");
        assertEquals(List.of(), all(review()));
        beside("a.patch", "+++ b/index.js\n+two\n", "head");
        assertEquals(List.of("BL714 medium a.patch"), all(review()));
        beside("a.patch", "+++ b/package.json\n+'postinstall': 'true'\n", "head");
        assertEquals(List.of("BL714 high a.patch"), all(review()));
    }

    @Test
    void theHeadsRegistryGetsNoRequestAndIsAFindingWhereNoDigestPins() {
        try (TestRegistry other = TestRegistry.start()) {
            beside(".yarnrc.yml", "npmRegistryServer: " + other.url() + "\nyarnPath: own.cjs\n", "head");
            project("base", Lockfiles.BERRY, a);
            project("head", Lockfiles.BERRY, named("a", "1.0.1"));
            assertEquals(List.of("BL713 high registry", "BL713 medium yarnPath"), all(review()));
            assertEquals(List.of(), other.requests());
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    YARN  | .yarnrc             | # a comment\\n"@own:registry" "URL"
                    BERRY | .yarnrc.yml         | npmRegistryServer: "URL"
                    PNPM  | pnpm-workspace.yaml | registries:\\n  "@own": URL
                    PNPM  | pnpm-workspace.yaml | registry: URL
                    BUN   | bunfig.toml         | [install]\\nexact = true # a comment\\nregistry = { url = "URL" }
                    BUN   | bunfig.toml         | preload = ["a", "b",]\\n[install.scopes]\\n"@own" = "URL"
                    """)
    void theBasesOwnSettingsNameTheRegistry(Lockfiles kind, String file, String settings) {
        try (TestRegistry own = TestRegistry.start()) {
            FixturePackage added = scripted("@own/a", "1.0.0", "");
            own.publish(added);
            project("base", kind, a);
            write(
                    home.resolve("head/" + kind.file),
                    kind.of(a, added).replace("\n  @own/a@1.0.0", "\n  \"@own/a@1.0.0\""));
            beside(file, "\uFEFF" + settings.replace("URL", own.url()).replace("\\n", "\r\n"), "base", "head");
            assertEquals(List.of("@own/a BL700 node s.js"), findings(review()));
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    NPM   | .npmrc              | package-lock=false                  | high package-lock
                    NPM   | .npmrc              | package-lock=0                      | high package-lock
                    NPM   | .npmrc              | userconfig=./more.ini               | high userconfig
                    PNPM  | pnpm-workspace.yaml | sharedWorkspaceLockfile: false      | high sharedWorkspaceLockfile
                    NPM   | .npmrc              | node-options=--require a            | high node-options
                    NPM   | .npmrc              | node-options=--require ./own.js     | medium node-options
                    PNPM  | pnpm-workspace.yaml | lockfile: false                     | high lockfile
                    PNPM  | pnpm-workspace.yaml | pnpmfile: node_modules/a/hook.cjs   | high pnpmfile
                    YARN  | .yarnrc             | --install.no-lockfile true          | high --install.no-lockfile
                    """)
    void aSettingThatBringsInOtherCodeIsAFindingOnce(Lockfiles kind, String file, String setting, String expected) {
        edited(kind, "", "", a);
        beside(file, setting, "head");
        assertEquals(List.of("BL713 " + expected), all(review()));
        beside(file, setting, "base");
        assertEquals(List.of(), all(review()));
    }

    @Test
    void aReviewKeptWithoutOtherPlatformsTarballsStillReplays() throws IOException {
        FixturePackage mac =
                scripted("mac", "1.0.0", "").field("os", List.of("darwin")).field("optional", true);
        DependencyUpdate update = update(base(a), head(a, mac));
        Path kept = home.resolve("kept");
        with(lock -> lock.review(update, kept));
        assertEquals(List.of("mac BL700 node s.js"), findings(with(lock -> lock.replay(update, kept))));
        Path index = kept.resolve(KeptReview.INDEX);
        write(
                index,
                Files.readString(index)
                        .replace("\"version\": 2,", "\"version\": 1,")
                        .replace("\"mac@", "\"other@"));
        Report report = with(lock -> lock.replay(update, kept));
        assertEquals(List.of("mac - 1.0.0 SKIPPED"), rows(report));
        contains(report.notes(), "An earlier release kept this review");
    }

    @Test
    void aPluginOfPnpmIsObservedWhileItLoads() {
        policy = installScripts().build();
        FixturePackage plugin = named("pnpm-plugin-a", "1.0.0").file("pnpmfile.cjs", READS_NPMRC);
        edited(Lockfiles.PNPM, "", "", plugin);
        beside("pnpm-workspace.yaml", "configDependencies:\n  pnpm-plugin-a: 1.0.0+" + plugin.integrity(), "head");
        contains(findings(review()), "pnpm-plugin-a BL100 $HOME/.npmrc");
    }

    @Test
    void whereThePairingIsOpenEachIsObservedAndTheReportSaysSo() {
        policy = installScripts().build();
        FixturePackage plugin = scripted("plugin", "1.0.0", "require('a')").entry("peerDependencies", "a", "*");
        FixturePackage highest = named("a", "3.0.0").file("index.js", "");
        project("base", Lockfiles.YARN, plugin, highest);
        project("head", Lockfiles.YARN, plugin, highest, named("a", "2.0.0").file("index.js", READS_NPMRC));
        Report report = review();
        assertEquals(List.of("plugin BL100 $HOME/.npmrc"), findings(report));
        contains(report.notes(), "whether plugin@1.0.0 gets a@3.0.0 or a@2.0.0");
    }
}
