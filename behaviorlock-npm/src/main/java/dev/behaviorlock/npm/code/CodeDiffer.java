package dev.behaviorlock.npm.code;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.hash.Sha256;
import dev.behaviorlock.engine.run.Sandbox;
import dev.behaviorlock.npm.manifest.Values;
import dev.behaviorlock.npm.store.DownloadCache;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Lists how the code of one version of a package differs from another's, as docs/code-diff.md says. It is thread-safe. */
public final class CodeDiffer {
    // The number changes whenever the Java side would list the same files differently.
    private static final String LISTINGS = "code-diffs-1";

    private final @Nullable Sandbox sandbox;
    private final DownloadCache cache;

    /** Without a sandbox, files are compared and nothing is parsed. */
    public CodeDiffer(@Nullable Sandbox sandbox, DownloadCache cache) {
        this.sandbox = sandbox;
        this.cache = cache;
    }

    /** Returns one that shares this one's cache. */
    public CodeDiffer using(@Nullable Sandbox sandbox) {
        return new CodeDiffer(sandbox, cache);
    }

    /**
     * Returns the listing, in UTF-8.
     *
     * @param other the version to compare with; without one, everything has changed
     * @param wide whether to list the unchanged functions of every reached file too
     * @throws BehaviorLockException if the parser's run fails
     */
    public byte[] list(PackageCode subject, @Nullable PackageCode other, boolean wide) {
        String parsing = sandbox == null ? "" : ParserRun.DIGEST + " " + wide;
        String key = Sha256.ofFields(List.of(identity(subject), other == null ? "" : identity(other), parsing))
                .hex();
        Map<String, Object> kept = cache.read(LISTINGS, key);
        if (kept != null) {
            return Values.string(kept.get("listing")).getBytes(StandardCharsets.UTF_8);
        }
        try {
            String listing = compare(subject, other, wide);
            cache.write(LISTINGS, key, Map.of("listing", listing));
            return listing.getBytes(StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw cache.failure(e);
        }
    }

    private String compare(PackageCode subject, @Nullable PackageCode other, boolean wide) throws IOException {
        List<ComparedFile> files = ComparedFile.compare(subject.directory(), other == null ? null : other.directory());
        StringBuilder listing = new StringBuilder(line("code", "1", sandbox == null ? "files" : "functions"));
        if (sandbox != null
                && (wide || CodeChanges.any(files, subject.manifest().shippedBins()))) {
            try (DownloadCache.Draft draft = cache.draft()) {
                listing.append(new ParserRun(subject, draft.path()).list(sandbox, files, other, wide));
            }
        } else {
            for (ComparedFile file : files) {
                if (!file.same()) {
                    String role = sandbox == null ? "-" : file.roleUnlessLoaded();
                    listing.append(
                            line("file", file.path(), file.change(), file.kind().word(), role, "-"));
                }
            }
        }
        return listing.append(binaries(files)).toString();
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

    private static String identity(PackageCode version) {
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
