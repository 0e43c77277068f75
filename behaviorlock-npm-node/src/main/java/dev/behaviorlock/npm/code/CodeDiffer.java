package dev.behaviorlock.npm.code;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.io.Sha256;
import dev.behaviorlock.api.text.TabSeparated;
import dev.behaviorlock.engine.run.Sandbox;
import dev.behaviorlock.npm.install.TreePackage;
import dev.behaviorlock.npm.tarball.DownloadCache;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Lists how the code of one version of a package differs from another's. It is thread-safe.
 *
 * @param sandbox without one, files are compared and nothing is parsed.
 */
public record CodeDiffer(@Nullable Sandbox sandbox, DownloadCache cache) {
    // The number changes whenever the Java side would list the same files differently.
    private static final String DIFFS = "code-diffs-2";

    /**
     * What the reader found.
     *
     * @param listing what changed, as {@code CodeListing} reads it
     * @param work the JSON from which the driver makes the rewritten copies and knows what to call; see {@code workplan.cjs}
     */
    public record CodeDiff(String listing, String work) {}

    /**
     * Returns the diff, from the cache if it is there.
     *
     * @param other the version to compare with; without one, everything has changed
     * @throws BehaviorLockException if the parser's run fails
     */
    public CodeDiff diff(TreePackage subject, @Nullable TreePackage other, Extent extent) {
        String parsing = sandbox == null ? "" : ParserRun.DIGEST + " " + extent;
        String key = Sha256.ofFields(List.of(identity(subject), other == null ? "" : identity(other), parsing))
                .hex();
        CodeDiff diff = cache.read(DIFFS, key, CodeDiff.class);
        if (diff == null) {
            try {
                diff = compare(subject, other, extent);
            } catch (IOException e) {
                throw cache.failure(e);
            }
            cache.write(DIFFS, key, diff);
        }
        return diff;
    }

    private CodeDiff compare(TreePackage subject, @Nullable TreePackage other, Extent extent) throws IOException {
        List<ComparedFile> files = ComparedFile.compare(subject.directory(), other == null ? null : other.directory());
        if (sandbox == null) {
            Stream<List<String>> changed = files.stream()
                    .filter(file -> !file.same())
                    .map(file -> List.of(
                            "file", file.path(), file.change(), file.kind().word(), "-", "-"));
            return new CodeDiff(TabSeparated.line(List.of("code", 2, "files")) + lines(changed) + foreign(files), "");
        }
        try (DownloadCache.Draft draft = cache.draft()) {
            String output = new ParserRun(subject, files, other, extent).read(sandbox, draft.path());
            int work = output.lastIndexOf('\n') + 1;
            return new CodeDiff(
                    TabSeparated.line(List.of("code", 2, "functions")) + output.substring(0, work) + foreign(files),
                    output.substring(work));
        }
    }

    /** A binary can hide under any name, while a script among the tests or examples is what it seems. */
    private static String foreign(List<ComparedFile> files) {
        Set<ContentKind> known = files.stream()
                .flatMap(file -> Stream.ofNullable(file.then()))
                .map(ComparedFile.Stored::kind)
                .collect(Collectors.toSet());
        return lines(files.stream()
                .filter(file ->
                        !file.same() && file.now() != null && file.kind().isForeign())
                .filter(file ->
                        file.kind().isBinary() || file.roleUnlessLoaded().equals("unreached"))
                .map(file -> List.of(
                        file.kind().isBinary() ? "binary" : "script",
                        file.path(),
                        known.contains(file.kind()) ? "known" : "new")));
    }

    private static String lines(Stream<List<String>> rows) {
        return rows.map(TabSeparated::line).collect(Collectors.joining());
    }

    private static String identity(TreePackage version) {
        return String.join(" ", version.integrity(), version.name(), version.version(), version.pathInTarball());
    }
}
