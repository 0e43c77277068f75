package dev.behaviorlock.evidence;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.io.Sha256;
import dev.behaviorlock.api.profile.Normalizer;
import dev.behaviorlock.api.profile.Verification;
import dev.behaviorlock.common.files.FileException;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.common.json.JsonException;
import dev.behaviorlock.common.json.JsonValue;
import dev.behaviorlock.evidence.Companions.Part;
import dev.behaviorlock.evidence.VerificationException.Reason;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Verifies one stored profile.
 *
 * <p>A file that is still as it was written is never parsed: its digest is compared with that of what the replay would
 * write. Any other file is parsed and compared by meaning, which also finds the words for a difference.
 */
record ProfileReader(Normalizer normalizer, Companions files, Part file) {
    private static final int HEADER_BYTES = 256;

    static StoredProfile read(Normalizer normalizer, Companions files) {
        try {
            return new ProfileReader(normalizer, files, files.profile()).read();
        } catch (JsonException e) {
            throw new VerificationException(Reason.MALFORMED, e);
        } catch (FileException e) {
            throw new VerificationException(Reason.UNREADABLE, e);
        } catch (IOException e) {
            throw ArtifactContents.unreadable(files.profile().label(), e);
        }
    }

    private StoredProfile read() throws IOException {
        JsonValue document = null;
        int version = normalizer.version();
        Digest contextDigest = contextOfOwnHeader();
        if (contextDigest == null) {
            document = parse();
            if (GoProfile.is(document)) {
                return GoProfile.read(normalizer, document, files);
            }
            version = normalizerVersion(document);
            contextDigest = document.get("contextSha256").to(Digest.class);
        }
        boolean current = version == normalizer.version();
        Verification verification = current ? StoredProfile.REPLAYED : StoredProfile.REDERIVED;
        EvidenceContext context = context(contextDigest);
        StoredProfile stored = Replay.of(normalizer, context, files, verification);
        Map<String, Object> expected = ProfileFormat.json(stored.profile(), context.artifacts(), contextDigest);
        if (!current) {
            ProfileDifference.requireSameCapture(file.label(), document == null ? parse() : document, expected);
        } else if (document != null || !hasBytesOf(expected)) {
            ProfileDifference.requireNone(
                    file.label(), document == null ? parse() : document, expected, stored.profile());
        }
        return stored;
    }

    private JsonValue parse() {
        byte[] bytes = file.bytes(ProfileFormat.MAX_BYTES);
        if (BundleArchive.looksLikeOne(bytes)) {
            throw new VerificationException(Reason.MALFORMED, file.label() + " is a bundle, not a profile.")
                    .onCommandLine("Check it with verify, or compare it with --require-signed.");
        }
        return Json.read(bytes, file.label());
    }

    /** Returns the context's digest if the file begins exactly as this release begins a profile. */
    private @Nullable Digest contextOfOwnHeader() throws IOException {
        if (file.size() > ProfileFormat.MAX_BYTES) {
            return null;
        }
        String start;
        try (InputStream in = file.content().open()) {
            start = new String(in.readNBytes(HEADER_BYTES), StandardCharsets.ISO_8859_1);
        }
        Digest sample = Digest.of(new byte[0]);
        String own =
                new String(Json.write(ProfileFormat.header(normalizer.version(), sample)), StandardCharsets.ISO_8859_1);
        int at = own.indexOf(sample.toString());
        if (start.length() < HEADER_BYTES || !start.regionMatches(0, own, 0, at)) {
            return null;
        }
        try {
            return Digest.parse(start.substring(at, at + sample.toString().length()));
        } catch (IllegalArgumentException e) {
            return null;
        }
    }

    private int normalizerVersion(JsonValue document) {
        JsonValue kind = document.members().get("kind");
        if (kind == null || !kind.asString().equals(ProfileFormat.KIND)) {
            throw new VerificationException(
                    Reason.MALFORMED,
                    file.label() + " is not a profile: " + (kind == null ? "it has no \"kind\"" : "its kind is " + kind)
                            + "; name a file that capture or profile wrote");
        }
        requireKnown(file.label(), "profile format", document.get("formatVersion"), ProfileFormat.VERSION);
        return requireKnown(file.label(), "normalizer", document.get("normalizerVersion"), normalizer.version());
    }

    static int requireKnown(String label, String what, JsonValue field, int newest) {
        long version = field.asLong();
        if (version < 1) {
            throw field.error("must be 1 or more, not " + version);
        }
        if (version > newest) {
            throw new VerificationException(
                    Reason.UNSUPPORTED_VERSION,
                    label + " was written with " + what + " " + version + ", and this release knows " + what + " "
                            + newest + " at most; upgrade BehaviorLock to read it");
        }
        return (int) version;
    }

    /** The digest is of the canonical form, since a formatter that is run over a directory changes this file too. */
    private EvidenceContext context(Digest recorded) {
        Part part = files.companion(Companions.CONTEXT, recorded);
        byte[] bytes = part.bytes(EvidenceContext.MAX_BYTES);
        JsonValue json = Json.read(bytes, part.label());
        if (!Digest.of(bytes).equals(recorded)) {
            Digest actual = Digest.of(Json.canonical(json));
            if (!actual.equals(recorded)) {
                throw ArtifactContents.mismatch(part.label(), recorded, actual);
            }
        }
        return EvidenceContext.parse(json);
    }

    private boolean hasBytesOf(Map<String, Object> expected) throws IOException {
        MessageDigest hasher = Sha256.newHasher();
        Json.write(expected, new DigestOutputStream(OutputStream.nullOutputStream(), hasher));
        return Sha256.finish(hasher)
                .equals(ArtifactContents.measure(file.label(), file.content()).digest());
    }
}
