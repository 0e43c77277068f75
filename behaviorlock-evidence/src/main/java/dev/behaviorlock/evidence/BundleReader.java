package dev.behaviorlock.evidence;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.profile.Artifact;
import dev.behaviorlock.api.profile.ArtifactInfo;
import dev.behaviorlock.evidence.Companions.Part;
import dev.behaviorlock.evidence.Statement.About;
import dev.behaviorlock.evidence.VerificationException.Reason;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/** Verifies one bundle: the signature, then the digests, then the replay, then the caller's requirements. */
final class BundleReader {
    private record Signed(ArtifactInfo info, Part part) {}

    private final String bundle;
    private final Map<String, Signed> files = new LinkedHashMap<>();
    private final Set<String> ofProfiles = new HashSet<>();

    private BundleReader(String bundle) {
        this.bundle = bundle;
    }

    static VerifiedBundle read(ProfileStore store, Path file, BundleRequirements requirements) {
        if (requirements.trusted.isEmpty()) {
            throw new VerificationException(
                    Reason.UNTRUSTED_KEY,
                    file + " is not verified, because no key is trusted; give the signer's public key");
        }
        Map<String, Part> parts = BundleArchive.read(file);
        Part envelope = Objects.requireNonNull(parts.remove(BundleArchive.ENVELOPE));
        Envelope.Opened opened =
                Envelope.open(envelope.bytes(Envelope.MAX_BYTES), requirements.trusted, file.toString());
        Statement statement = Statement.parse(opened.statement(), file.toString());
        BundleReader reader = new BundleReader(file.toString());
        reader.checkFiles(statement, parts);
        List<StoredProfile> profiles = new ArrayList<>();
        for (String name : statement.profiles()) {
            profiles.add(reader.profile(store, statement, name)
                    .signedBy(opened.signer().id()));
        }
        Map<String, Artifact> attachments = reader.attachments();
        requirements.check(file.toString(), statement, profiles);
        return ImmutableVerifiedBundle.builder()
                .kind(statement.kind())
                .signer(opened.signer())
                .claims(new TreeMap<>(statement.claims()))
                .profiles(profiles)
                .attachments(attachments)
                .build();
    }

    private void checkFiles(Statement statement, Map<String, Part> parts) {
        for (ArtifactInfo info : statement.files()) {
            Part part = parts.get(info.name());
            if (part == null) {
                throw failure(Reason.DIGEST_MISMATCH, "it lacks the signed file " + info.name());
            }
            ArtifactContents.requireSize(part.label(), info, part.size());
            // A trace is digested by its replay, which must follow for the bundle to be accepted.
            if (info.name().startsWith(BundleContent.ATTACHMENTS)
                    || !info.name().contains(Companions.TRACE)) {
                ArtifactContents.requireEqual(
                        part.label(), info, ArtifactContents.measure(part.label(), part.content()));
            }
            files.put(info.name(), new Signed(info, part));
        }
        for (String name : parts.keySet()) {
            if (!files.containsKey(name)) {
                throw failure(Reason.DIGEST_MISMATCH, "it holds " + name + ", which was not signed");
            }
        }
        if (!List.copyOf(files.keySet()).equals(List.copyOf(parts.keySet()))) {
            throw failure(Reason.MALFORMED, "its files are not in the signed order");
        }
    }

    private StoredProfile profile(ProfileStore store, Statement statement, String name) {
        if (!name.matches("profiles/[0-9]+/profile\\.json")) {
            throw failure(Reason.MALFORMED, "its statement lists " + name + " as a profile");
        }
        Signed document = use(name);
        StoredProfile stored = ProfileReader.read(store.normalizer, new Companions() {
            @Override
            public Part profile() {
                return document.part();
            }

            /** The replay checks what it reads against this digest, so the file cannot be swapped meanwhile. */
            @Override
            public Part companion(String suffix, Digest digest) {
                Signed companion = use(name + suffix);
                if (!companion.info().digest().equals(digest)) {
                    throw ArtifactContents.mismatch(
                            companion.part().label(), digest, companion.info().digest());
                }
                return companion.part();
            }
        });
        if (!ofProfiles.contains(name + Companions.CONTEXT)) {
            throw failure(Reason.MALFORMED, name + " does not have format " + ProfileFormat.VERSION);
        }
        if (!statement.subjects().contains(About.profile(stored.profile().subject(), document.info()))) {
            throw failure(
                    Reason.UNEXPECTED_SUBJECT,
                    "it holds a profile of " + stored + ", which is no subject of its statement");
        }
        return stored;
    }

    private Signed use(String name) {
        Signed file = files.get(name);
        if (file == null) {
            throw failure(Reason.UNREADABLE, "it lacks " + name);
        }
        ofProfiles.add(name);
        return file;
    }

    private Map<String, Artifact> attachments() {
        Map<String, Artifact> attachments = new TreeMap<>();
        files.forEach((name, file) -> {
            if (name.startsWith(BundleContent.ATTACHMENTS)) {
                attachments.put(
                        name.substring(BundleContent.ATTACHMENTS.length()),
                        () -> new BundleSlice(
                                file.part().content().open(),
                                file.info().size(),
                                file.info().digest()));
            } else if (!ofProfiles.contains(name)) {
                throw failure(Reason.MALFORMED, "its file " + name + " is neither an attachment nor part of a profile");
            }
        });
        return attachments;
    }

    private VerificationException failure(Reason reason, String why) {
        return new VerificationException(
                reason, bundle + " is not valid: " + why + ". Get the bundle again as it was signed");
    }
}
