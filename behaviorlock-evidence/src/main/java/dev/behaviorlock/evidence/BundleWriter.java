package dev.behaviorlock.evidence;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.profile.Artifact;
import dev.behaviorlock.api.profile.ArtifactInfo;
import dev.behaviorlock.api.text.Printable;
import dev.behaviorlock.common.files.AtomicFile;
import dev.behaviorlock.common.files.FileException;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.evidence.Statement.About;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;

/**
 * Writes one bundle. A profile goes in as it was derived, never as its file had it, so that a signature does not cover
 * behaviors that were set aside, and a formatter does not change the bundle.
 */
final class BundleWriter {
    private record Entry(ArtifactInfo info, Artifact content) {}

    private final Map<String, Entry> entries = new TreeMap<>();
    private final List<String> profiles = new ArrayList<>();
    private final Set<About> subjects = new LinkedHashSet<>();

    static void write(BundleContent content, Signer signer, Path bundle) {
        requireReplaceable(bundle);
        BundleWriter writer = new BundleWriter();
        content.profiles.forEach(writer::add);
        content.attachments.forEach((name, artifact) -> writer.add(BundleContent.ATTACHMENTS + name, artifact));
        writer.subjects.addAll(content.subjects);
        List<ArtifactInfo> files =
                writer.entries.values().stream().map(Entry::info).toList();
        if (writer.subjects.isEmpty()) {
            files.forEach(file -> writer.subjects.add(About.file(file.name(), file.digest())));
        }
        Statement statement =
                new Statement(List.copyOf(writer.subjects), content.kind, content.claims, writer.profiles, files);
        byte[] envelope = Envelope.seal(statement.bytes(signer.publicKey()), signer);
        if (files.size() >= BundleArchive.MAX_FILES || envelope.length > Envelope.MAX_BYTES) {
            throw refusal(bundle, "it would list more than a bundle may hold; sign several smaller ones");
        }
        AtomicFile.writePrivate(bundle, out -> writer.archive(envelope, out));
    }

    /** A slip of the hand could otherwise put the bundle in the place of its profile, its evidence or the key. */
    private static void requireReplaceable(Path bundle) {
        AtomicFile.requireReplaceable(bundle);
        if (!Files.exists(bundle)) {
            return;
        }
        try (InputStream in = Files.newInputStream(bundle)) {
            byte[] start = in.readNBytes(BundleArchive.ENVELOPE.length() + 1);
            if (start.length > 0 && !BundleArchive.looksLikeOne(start)) {
                throw refusal(bundle, "the file exists and is no bundle; choose another name, or remove it");
            }
        } catch (IOException e) {
            throw FileException.of("replace", bundle, e);
        }
    }

    private void add(StoredProfile stored) {
        String name = "profiles/" + (profiles.size() + 1) + "/profile.json";
        EvidenceContext context = stored.context();
        byte[] contextBytes = context.bytes();
        add(name + Companions.CONTEXT, Artifact.of(contextBytes));
        byte[] document =
                Json.write(ProfileFormat.json(stored.profile(), context.artifacts(), Digest.of(contextBytes)));
        subjects.add(About.profile(stored.profile().subject(), add(name, Artifact.of(document))));
        profiles.add(name);
        for (ArtifactInfo artifact : context.artifacts()) {
            String file = name + Companions.suffix(artifact.name());
            Artifact content =
                    Objects.requireNonNull(stored.evidence().artifacts().get(artifact.name()));
            entries.put(file, new Entry(new ArtifactInfo(file, artifact.size(), artifact.digest()), content));
        }
    }

    private ArtifactInfo add(String name, Artifact content) {
        ArtifactInfo info = ArtifactContents.measure(name, content);
        entries.put(name, new Entry(info, content));
        return info;
    }

    private void archive(byte[] envelope, OutputStream out) throws IOException {
        BundleArchive.beginFile(BundleArchive.ENVELOPE, envelope.length, out);
        out.write(envelope);
        BundleArchive.endFile(envelope.length, out);
        for (Entry entry : entries.values()) {
            ArtifactInfo signed = entry.info();
            BundleArchive.beginFile(signed.name(), signed.size(), out);
            ArtifactInfo copied = ArtifactContents.copyAndMeasure(signed.name(), entry.content(), out);
            ArtifactContents.requireEqual("the source of " + signed.name(), signed, copied);
            BundleArchive.endFile(signed.size(), out);
        }
        BundleArchive.end(out);
    }

    private static BehaviorLockException refusal(Path bundle, String why) {
        return new BehaviorLockException(Printable.line("cannot write the bundle " + bundle + ": " + why));
    }
}
