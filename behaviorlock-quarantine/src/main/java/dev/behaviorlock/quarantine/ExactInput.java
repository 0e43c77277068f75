package dev.behaviorlock.quarantine;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.git.GitRepository;
import dev.behaviorlock.git.ObjectFormat;
import dev.behaviorlock.git.TreeEntry;
import dev.behaviorlock.quarantine.file.UntrustedFile;
import dev.behaviorlock.quarantine.operation.Bounds;
import dev.behaviorlock.quarantine.operation.Operation;
import dev.behaviorlock.quarantine.operation.OperationException;
import dev.behaviorlock.quarantine.operation.Reason;
import dev.behaviorlock.quarantine.patch.PatchApplier;
import dev.behaviorlock.quarantine.patch.PatchParser;
import dev.behaviorlock.quarantine.source.Checkout;
import dev.behaviorlock.quarantine.source.DirectoryReader;
import dev.behaviorlock.quarantine.source.SourceFile;
import dev.behaviorlock.quarantine.source.SourceTree;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A request's input before and after its patch. Reading it records in the pending result exactly what it is. */
record ExactInput(SourceTree base, SourceTree patched) {
    /** Reads the input. The repository is the request's repository or checkout, and stays open while this is used. */
    static ExactInput read(
            Request request, @Nullable GitRepository repository, Operation operation, PendingResult pending) {
        Bounds bounds = operation.bounds();
        Optional<String> commit = Optional.empty();
        Optional<String> head = Optional.empty();
        if (repository != null) {
            commit = request.base().map(repository::resolve);
            head = request.head().map(repository::resolve);
            pending.stored.base(commit).head(head);
        }
        Optional<byte[]> patch = request.patch().map(file -> readPatch(file, request, bounds, pending));
        SourceTree base = repository == null
                ? readPlain(request, operation, pending)
                : readCommit(request, repository, commit.orElseThrow(), bounds, pending);
        SourceTree patched = base;
        if (patch.isPresent()) {
            patched = PatchApplier.apply(PatchParser.parse(patch.get(), bounds.patchFiles()), base, bounds);
            pending.inputs.put("patchedTree", patched.id());
        }
        if (repository != null && head.isPresent()) {
            requireHead(patched, SourceTree.of(repository, head.get(), bounds), head.get());
        }
        List<String> omitted = patched.omitted();
        if (!omitted.isEmpty()) {
            pending.inputs.put("omitted", omitted);
            pending.reasons.add(Reason.notice(
                    "links-omitted",
                    omitted.size() + " symbolic link(s) or submodule(s) are left out, first '" + omitted.get(0) + "'"));
        }
        return new ExactInput(base, patched);
    }

    private static byte[] readPatch(Path file, Request request, Bounds bounds, PendingResult pending) {
        byte[] patch = UntrustedFile.read(file, bounds.patchBytes());
        Digest digest = Digest.of(patch);
        pending.stored.patchSha256(digest.hex());
        pending.attachments.put("patch", patch);
        Digest expected = request.patchDigest().orElse(digest);
        if (!digest.equals(expected)) {
            throw OperationException.blocked(
                    "patch-digest-mismatch",
                    file + " has the SHA-256 " + digest.hex() + ", not the expected " + expected.hex());
        }
        return patch;
    }

    private static SourceTree readCommit(
            Request request, GitRepository repository, String commit, Bounds bounds, PendingResult pending) {
        SourceTree tree = SourceTree.of(repository, commit, bounds);
        if (request.checkout().isPresent()) {
            Checkout.requireExact(repository, commit, tree, bounds);
        }
        pending.inputs.put("source", request.checkout().isPresent() ? "checkout" : "repository");
        pending.inputs.put("baseTree", repository.treeId(commit));
        return tree;
    }

    private static SourceTree readPlain(Request request, Operation operation, PendingResult pending) {
        if (request.file().isPresent()) {
            Path file = request.file().get();
            byte[] content = UntrustedFile.read(file, operation.bounds().fileBytes());
            pending.stored.fileSha256(Digest.of(content).hex());
            pending.inputs.putAll(Json.object("source", "file", "name", String.valueOf(file.getFileName())));
            SourceFile input = SourceFile.of(TreeEntry.Mode.FILE, content, ObjectFormat.SHA1);
            return new SourceTree(ObjectFormat.SHA1, new TreeMap<>(Map.of("input", input)));
        }
        Set<String> skipped = new TreeSet<>(operation.skippedDirectories());
        SourceTree tree = DirectoryReader.read(
                request.directory().orElseThrow(),
                ObjectFormat.SHA1,
                operation.bounds(),
                path -> skipped.stream().anyMatch(name -> ("/" + path).endsWith("/" + name + "/")));
        pending.inputs.putAll(Json.object("source", "directory", "skippedDirectories", skipped, "baseTree", tree.id()));
        return tree;
    }

    private static void requireHead(SourceTree patched, SourceTree head, String commit) {
        List<String> differences = patched.differences(head);
        if (!differences.isEmpty()) {
            throw OperationException.failed(
                    "head-mismatch",
                    "the patched tree differs from that of " + commit + " in " + differences.size()
                            + " path(s), first '" + differences.get(0) + "'");
        }
    }
}
