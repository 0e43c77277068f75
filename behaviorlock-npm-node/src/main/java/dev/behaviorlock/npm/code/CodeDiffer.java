package dev.behaviorlock.npm.code;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.hash.Sha256;
import dev.behaviorlock.engine.run.Sandbox;
import dev.behaviorlock.npm.install.TreePackage;
import dev.behaviorlock.npm.manifest.NpmJson;
import dev.behaviorlock.npm.store.DownloadCache;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Lists how the code of one version of a package differs from another's. It is thread-safe. */
public final class CodeDiffer {
    // The number changes whenever the Java side would list the same files differently.
    private static final String LISTINGS = "code-diffs-1";
    private static final long LARGE_CHANGE_BYTES = 100_000;

    private final @Nullable Sandbox sandbox;
    private final DownloadCache cache;

    /** Without a sandbox, files are compared and nothing is parsed. */
    public CodeDiffer(@Nullable Sandbox sandbox, DownloadCache cache) {
        this.sandbox = sandbox;
        this.cache = cache;
    }

    /**
     * Returns the listing, in UTF-8.
     *
     * @param other the version to compare with; without one, everything has changed
     * @param wide whether to list the unchanged functions of every reached file too
     * @throws BehaviorLockException if the parser's run fails
     */
    public byte[] list(TreePackage subject, @Nullable TreePackage other, boolean wide) {
        Map<String, Object> kept = cache.read(LISTINGS, key(subject, other, wide));
        try {
            String listing = kept != null ? NpmJson.string(kept.get("listing")) : compare(subject, other, wide);
            return listing.getBytes(StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw cache.failure(e);
        }
    }

    private String key(TreePackage subject, @Nullable TreePackage other, boolean wide) {
        String parsing = sandbox == null ? "" : ParserRun.DIGEST + " " + wide;
        return Sha256.ofFields(List.of(identity(subject), other == null ? "" : identity(other), parsing))
                .hex();
    }

    private String compare(TreePackage subject, @Nullable TreePackage other, boolean wide) throws IOException {
        List<ComparedFile> files = ComparedFile.compare(subject.directory(), other == null ? null : other.directory());
        String key = key(subject, other, wide);
        if (sandbox == null
                || !(wide || CodeChanges.any(files, subject.manifest().shippedBins()))) {
            return keep(key, files, unparsed(files));
        }
        ParserRun run = new ParserRun(subject, files, other, wide);
        try (DownloadCache.Draft draft = cache.draft()) {
            if (other == null || wide || !isLargeChange(files)) {
                return keep(key, files, run.list(sandbox, draft.path(), null).get(0));
            }
            List<ComparedFile> reversed = ComparedFile.compare(other.directory(), subject.directory());
            List<String> both = run.list(sandbox, draft.path(), new ParserRun(other, reversed, subject, false));
            keep(key(other, subject, false), reversed, both.get(1));
            return keep(key, files, both.get(0));
        }
    }

    /** After a large change the old version usually runs too, and its listing would parse the same files again. */
    private static boolean isLargeChange(List<ComparedFile> files) throws IOException {
        long bytes = 0;
        for (ComparedFile file : files) {
            if (!file.same() && file.now() != null && file.kind() == ContentKind.JAVASCRIPT) {
                bytes += Files.size(file.now().file());
            }
        }
        return bytes >= LARGE_CHANGE_BYTES;
    }

    private String unparsed(List<ComparedFile> files) {
        StringBuilder lines = new StringBuilder();
        for (ComparedFile file : files) {
            if (!file.same()) {
                String role = sandbox == null ? "-" : file.roleUnlessLoaded();
                lines.append(
                        line("file", file.path(), file.change(), file.kind().word(), role, "-"));
            }
        }
        return lines.toString();
    }

    /** Completes a listing and caches it. */
    private String keep(String key, List<ComparedFile> files, String lines) {
        String listing = line("code", "1", sandbox == null ? "files" : "functions") + lines + binaries(files);
        cache.write(LISTINGS, key, Map.of("listing", listing));
        return listing;
    }

    private static String binaries(List<ComparedFile> files) {
        Set<ContentKind> known = EnumSet.noneOf(ContentKind.class);
        for (ComparedFile file : files) {
            if (file.then() != null) {
                known.add(file.then().kind());
            }
        }
        StringBuilder lines = new StringBuilder();
        for (ComparedFile file : files) {
            if (!file.same() && file.now() != null && file.kind().isBinary()) {
                lines.append(line("binary", file.path(), known.contains(file.kind()) ? "known" : "new"));
            }
        }
        return lines.toString();
    }

    private static String identity(TreePackage version) {
        return String.join(" ", version.integrity(), version.name(), version.version(), version.pathInTarball());
    }

    private static String line(String... fields) {
        StringJoiner line = new StringJoiner("\t", "", "\n");
        for (String field : fields) {
            line.add(field.replace("%", "%25")
                    .replace("\t", "%09")
                    .replace("\r", "%0D")
                    .replace("\n", "%0A"));
        }
        return line.toString();
    }
}
