package dev.behaviorlock.npm.lockfile;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.npm.project.ProjectDirectory;
import dev.behaviorlock.npm.syntax.DocumentException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.FieldSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Reads what the real package managers wrote for one project. {@code regenerate.sh} writes the files again. */
class RealLockfilesTest {
    static final List<String> FILES = List.of(
            "npm-6/package-lock.json",
            "npm-8/package-lock.json",
            "npm-11/package-lock.json",
            "npm-11-v1/package-lock.json",
            "npm-11-shrinkwrap/npm-shrinkwrap.json",
            "npm-12/package-lock.json",
            "pnpm-6/pnpm-lock.yaml",
            "pnpm-7/pnpm-lock.yaml",
            "pnpm-8/pnpm-lock.yaml",
            "pnpm-9/pnpm-lock.yaml",
            "pnpm-12/pnpm-lock.yaml",
            "yarn-1/yarn.lock",
            "yarn-3/yarn.lock",
            "yarn-4/yarn.lock",
            "bun/bun.lock");

    static String text(String file) {
        try (InputStream in = RealLockfilesTest.class.getResourceAsStream(file)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static Lockfile parse(String text) {
        return Lockfile.read(
                text.getBytes(StandardCharsets.UTF_8), "lock", (name, url) -> url.startsWith("https://ours.invalid/"));
    }

    static LockNode node(Lockfile lockfile, String id) {
        return lockfile.nodes().stream()
                .filter(node -> node.entry().id().equals(id))
                .findFirst()
                .orElseThrow(() -> new AssertionError(id + " is not in " + lockfile.nodes()));
    }

    private static Map<String, String> layout(String file, String id) {
        Map<String, String> ids = new TreeMap<>();
        TreeLayout.of(node(parse(text(file)), id), LockNode::dependencies)
                .packages()
                .forEach((location, locked) -> ids.put(location, locked.name() + "@" + locked.version()));
        return ids;
    }

    private static Set<String> ids(String file, LockEntry.Origin origin) {
        return parse(text(file)).nodes().stream()
                .map(LockNode::entry)
                .filter(entry -> entry.origin() == origin)
                .map(entry -> origin == LockEntry.Origin.REGISTRY ? entry.id() : entry.name())
                .collect(Collectors.toCollection(TreeSet::new));
    }

    @ParameterizedTest
    @FieldSource("FILES")
    void aClosureIsLaidOutAlikeWhoeverWroteTheLockfile(String file) {
        for (String id : List.of("@isaacs/cliui@8.0.2", "es5-ext@0.10.64", "debug@2.6.9", "rollup@2.79.2")) {
            assertEquals(layout("npm-11/package-lock.json", id), layout(file, id));
        }
        Map<String, String> aliased = layout(file, "@isaacs/cliui@8.0.2");
        assertEquals("string-width@5.1.2", aliased.get("node_modules/string-width"));
        assertEquals("string-width@4.2.3", aliased.get("node_modules/string-width-cjs"));
        assertEquals("strip-ansi@6.0.1", aliased.get("node_modules/string-width-cjs/node_modules/strip-ansi"));
        assertEquals(
                Map.of("node_modules/debug", "debug@2.6.9", "node_modules/ms", "ms@2.0.0"),
                layout(file, "debug@2.6.9"));
    }

    @ParameterizedTest
    @FieldSource("FILES")
    void aliasesAndSeveralVersionsGoByTheirResolvedNames(String file) {
        Set<String> ids = ids(file, LockEntry.Origin.REGISTRY);
        assertTrue(ids.containsAll(Set.of("ms@1.0.0", "ms@2.0.0", "ms@2.1.3", "@types/ms@0.7.34")), ids::toString);
        assertTrue(ids.stream()
                .noneMatch(id -> id.matches("(old-ms|scoped-alias|.*-cjs|legacy|@fixture/app|local-dir)@.*")));
        if (!file.startsWith("npm-6")) {
            assertTrue(ids.containsAll(ids("npm-11/package-lock.json", LockEntry.Origin.REGISTRY)), ids::toString);
        }
    }

    @ParameterizedTest
    @FieldSource("FILES")
    void gitUrlsAndTarballsAreExternalAndDirectoriesAreTheProjects(String file) {
        Set<String> expected = new TreeSet<>(Set.of("from-url", "from-tarball"));
        if (text(file).contains("from-git")) {
            expected.add("from-git");
            LockNode git = parse(text(file)).nodes().stream()
                    .filter(node -> node.entry().name().equals("from-git"))
                    .findFirst()
                    .orElseThrow();
            assertTrue(git.entry().address().matches("git\\+https://git.invalid/from-git.git#[0-9a-f]{40}"));
        }
        assertEquals(expected, ids(file, LockEntry.Origin.EXTERNAL));
        // pnpm 6 links a directory, and keeps no entry for it.
        assertEquals(
                !file.startsWith("pnpm-6"), ids(file, LockEntry.Origin.PROJECT).contains("local-dir"));
    }

    @ParameterizedTest
    @FieldSource("FILES")
    void everyNodeKnowsItsLineAndLacksNoDependency(String file) {
        List<String> lines = text(file).lines().toList();
        for (LockNode node : parse(text(file)).nodes()) {
            assertEquals(Set.of(), node.unpinned(), node::toString);
            if (node.entry().origin() == LockEntry.Origin.REGISTRY) {
                String entry = String.join("\n", lines.subList(node.line() - 1, node.line() + 2));
                assertTrue(
                        entry.contains(node.entry().name())
                                && entry.contains(node.entry().version()),
                        entry);
                assertEquals("", node.entry().address(), "an address outside our registry is never kept");
                assertEquals(
                        file.matches("yarn-[34].*"), node.entry().integrity().isEmpty());
            }
        }
    }

    @ParameterizedTest
    @FieldSource("FILES")
    void platformsPeersAndBundlesAreReadWhereTheyAreRecorded(String file) {
        Lockfile lockfile = parse(text(file));
        LockEntry fsevents = node(lockfile, "fsevents@2.3.3").entry();
        assertTrue(fsevents.optional());
        assertEquals("", fsevents.patch());
        assertEquals(lockfile.format().recordsPlatforms(), !fsevents.platforms().allow("x86_64", "glibc"));

        LockNode cdk8s = node(lockfile, "cdk8s@2.69.5");
        LockNode constructs = lockfile.format().recordsPeers()
                ? cdk8s.dependencies().get("constructs")
                : lockfile.provider(cdk8s, "constructs").orElseThrow();
        assertEquals("constructs@10.3.0", constructs.entry().id());
        // Yarn and the older pnpm install a second copy of what is bundled.
        assertEquals(file.matches("(yarn|pnpm-[67]).*"), cdk8s.dependencies().containsKey("yaml"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "pnpm-6/pnpm-lock.yaml",
                "pnpm-7/pnpm-lock.yaml",
                "pnpm-8/pnpm-lock.yaml",
                "pnpm-9/pnpm-lock.yaml",
                "pnpm-12/pnpm-lock.yaml"
            })
    void eachPeerSuffixIsANodeOfItsOwn(String file) {
        assertEquals(
                List.of("react@17.0.2", "react@18.3.1"),
                parse(text(file)).nodes().stream()
                        .filter(node -> node.entry().name().equals("use-sync-external-store"))
                        .map(node -> node.dependencies().get("react").entry().id())
                        .toList());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "npm-12/package-lock.json",
                "pnpm-7/pnpm-lock.yaml",
                "pnpm-8/pnpm-lock.yaml",
                "pnpm-12/pnpm-lock.yaml",
                "yarn-3/yarn.lock",
                "yarn-4/yarn.lock",
                "bun/bun.lock"
            })
    void aPatchIsAStatedGap(String file) {
        List<LockNode> patched = parse(text(file)).nodes().stream()
                .filter(node -> !node.entry().patch().isEmpty())
                .toList();
        assertEquals(1, patched.size());
        assertEquals(
                List.of(NoticeKind.PATCH_NOT_APPLIED.of("debug@2.6.9")),
                TreeLayout.of(patched.get(0), LockNode::dependencies).gaps());
    }

    @ParameterizedTest
    @FieldSource("FILES")
    void besideItsProjectAnHonestLockfileLeavesNothingOpen(String file) throws URISyntaxException {
        Path project = Path.of(RealLockfilesTest.class
                        .getResource("project/package.json")
                        .toURI())
                .getParent();
        Lockfile lockfile = Lockfile.read(
                new Lockfile.Source(
                        text(file).getBytes(StandardCharsets.UTF_8),
                        name -> name,
                        ProjectDirectory.onDisk(project),
                        (name, url) -> false),
                file);
        assertEquals(List.of(), lockfile.unfollowed());
        // Some lockfiles were written without the git dependency, which the project's package.json has.
        List<String> open = text(file).contains("from-git") ? List.of() : List.of("from-git");
        // npm 6 knew no workspaces, and a later npm installs what they need.
        assertEquals(
                file.startsWith("npm-6/")
                        ? List.of("from-git", "react", "react-dom", "use-sync-external-store", "@fixture/app")
                        : open,
                Stream.concat(lockfile.nodes().stream(), lockfile.projects().stream())
                        .flatMap(node -> node.unmet().stream())
                        .map(UnmetDependency::name)
                        .distinct()
                        .toList());
        lockfile.patches().forEach(patch -> assertEquals("debug", patch.name()));
    }

    @Test
    void yamlHasOtherSpellingsOfTrue() {
        String text = text("pnpm-9/pnpm-lock.yaml");
        assertEquals(describe(parse(text)), describe(parse(text.replace(": true", ": True"))));
    }

    @Test
    void bothDocumentsOfPnpmAreRead() {
        assertTrue(ids("pnpm-12/pnpm-lock.yaml", LockEntry.Origin.REGISTRY)
                .containsAll(Set.of("pnpm@12.30.1", "ms@2.1.3")));
    }

    @ParameterizedTest
    @FieldSource("FILES")
    void lineEndsAndByteOrderMarksChangeNothing(String file) {
        String windows = "\uFEFF" + text(file).replace("\n", "\r\n");
        List<String> expected = describe(parse(text(file)));
        assertEquals(expected, describe(parse(windows)));
        assertEquals(
                expected,
                describe(Lockfile.read(windows.getBytes(StandardCharsets.UTF_16LE), "lock", (name, url) -> false)));
    }

    private static List<String> describe(Lockfile lockfile) {
        return lockfile.nodes().stream()
                .map(node -> node.line() + " " + node.entry() + " " + node.dependencies())
                .toList();
    }

    @ParameterizedTest
    @FieldSource("FILES")
    void aMergeConflictIsNamedWithItsLine(String file) {
        List<String> lines = new ArrayList<>(text(file).lines().toList());
        lines.addAll(30, List.of("<<<<<<< HEAD", "=======", ">>>>>>> main"));
        String message = assertThrows(DocumentException.class, () -> parse(String.join("\n", lines)))
                .getMessage();
        assertTrue(message.startsWith("lock, line 31: there is a merge conflict marker"), message);
    }

    @ParameterizedTest
    @FieldSource("FILES")
    void damageIsReadOrRefusedButNeverCrashes(String file) {
        String text = text(file);
        Random random = new Random(7);
        int refused = 0;
        for (int round = 0; round < 60; round++) {
            int at = random.nextInt(text.length() - 40);
            String inserted =
                    List.of("", "\"", ":", "\n", "{", "[", "@", "%", " ").get(random.nextInt(9));
            try {
                parse(text.substring(0, at) + inserted + text.substring(at + random.nextInt(40)));
            } catch (DocumentException e) {
                refused++;
            }
        }
        assertTrue(refused > 0);
    }
}
