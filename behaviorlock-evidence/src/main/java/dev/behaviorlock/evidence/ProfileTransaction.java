package dev.behaviorlock.evidence;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.profile.Artifact;
import dev.behaviorlock.api.profile.ArtifactInfo;
import dev.behaviorlock.api.profile.Evidence;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.text.Printable;
import dev.behaviorlock.common.concurrent.Futures;
import dev.behaviorlock.common.files.AtomicFile;
import dev.behaviorlock.common.files.FileException;
import dev.behaviorlock.common.files.RegularFiles;
import dev.behaviorlock.common.files.WriteLock;
import dev.behaviorlock.common.json.Json;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.stream.Collectors;

/**
 * Replaces a profile and its companions as one.
 *
 * <p>Several renames cannot be atomic together, so only one of them decides. The new companions first take pending
 * names made from their digests, where only the new profile looks for them. Renaming the profile commits. The
 * companions then move to their own names; a kill in between leaves them pending, and valid.
 */
final class ProfileTransaction implements AutoCloseable {
    private final ProfileFiles files;
    private final WriteLock lock;
    private final Runnable beforeRename;
    private final Map<Path, AtomicFile> staged = new LinkedHashMap<>();
    private Future<?> traceFlushed = CompletableFuture.completedFuture(true);
    private final List<Path> undo = new ArrayList<>();

    /** The callback runs at each point between two states of the directory, which is where a kill can fall. */
    ProfileTransaction(ProfileFiles files, Runnable beforeRename) {
        AtomicFile.requireReplaceable(files.file());
        this.files = files;
        this.beforeRename = beforeRename;
        this.lock = WriteLock.acquire(files.file());
    }

    /** Copies the artifacts, and returns evidence that reads the copies: what is digested is then what is kept. */
    Evidence stage(Evidence evidence) {
        Map<String, Artifact> copies = new TreeMap<>();
        begin(files.file());
        begin(files.path(Companions.CONTEXT));
        for (Map.Entry<String, Artifact> artifact : evidence.artifacts().entrySet()) {
            String name = artifact.getKey();
            if (!Companions.isArtifactName(name)) {
                throw refusal(
                        "an artifact cannot be named \"" + name + "\"; use trace, trace.PID or a lower-case word");
            }
            copies.put(name, copy(name, artifact.getValue()));
        }
        return evidence.toBuilder().artifacts(copies).build();
    }

    /** Errors name the copy as they would its source. */
    private Artifact copy(String name, Artifact source) {
        AtomicFile file = begin(files.path(Companions.suffix(name)));
        file.fill(out -> ArtifactContents.copy(source.label().orElse("the artifact " + name), source, out));
        if (name.equals(Evidence.TRACE)) {
            // The one artifact that can be large goes to the disk while the normalizer reads it.
            traceFlushed = CompletableFuture.runAsync(
                    file::flush,
                    flush -> Futures.daemons("flush").newThread(flush).start());
        } else {
            file.flush();
        }
        return new ProfileFiles.Labelled(source.label(), Artifact.of(file.temporary()));
    }

    private AtomicFile begin(Path target) {
        AtomicFile file = AtomicFile.begin(target);
        if (staged.putIfAbsent(place(target), file) != null) {
            file.close();
            throw refusal(target + " would hold two of its files; give the evidence another name");
        }
        return file;
    }

    void commit(Profile profile, EvidenceContext context) {
        byte[] contextBytes = context.bytes();
        Digest contextDigest = Digest.of(contextBytes);
        Path contextFile = files.path(Companions.CONTEXT);
        refuseToReplaceInput(files.file(), context);
        refuseToReplaceInput(contextFile, context);
        staged(contextFile).fill(out -> out.write(contextBytes));
        AtomicFile document = staged(files.file());
        document.fill(out -> Json.write(ProfileFormat.json(profile, context.artifacts(), contextDigest), out));
        if (contextBytes.length > EvidenceContext.MAX_BYTES
                || RegularFiles.size(document.temporary()) > ProfileFormat.MAX_BYTES) {
            throw refusal("it would be larger than a profile may be, and could not be read again");
        }
        document.flush();
        Futures.await(traceFlushed);

        Map<Path, Path> pending = new LinkedHashMap<>();
        pending.put(contextFile, ProfileFiles.pending(contextFile, contextDigest));
        for (ArtifactInfo artifact : context.artifacts()) {
            Path target = files.path(Companions.suffix(artifact.name()));
            pending.put(target, ProfileFiles.pending(target, artifact.digest()));
        }
        boolean leftovers = lock.inherited() || Files.exists(files.file());
        for (Map.Entry<Path, Path> companion : pending.entrySet()) {
            // One that is there already may be all that the old profile has.
            if (!Files.exists(companion.getValue(), NOFOLLOW_LINKS)) {
                undo.add(companion.getValue());
            }
            beforeRename.run();
            staged(companion.getKey()).commitAs(companion.getValue());
        }
        syncDirectories();
        beforeRename.run();
        document.commit();
        undo.clear();
        syncDirectories();
        try {
            for (Map.Entry<Path, Path> companion : pending.entrySet()) {
                beforeRename.run();
                Files.move(companion.getValue(), companion.getKey(), StandardCopyOption.ATOMIC_MOVE);
            }
            if (leftovers) {
                sweep(context);
            }
        } catch (IOException e) {
            throw FileException.of("finish writing", files.file(), e);
        }
    }

    /** An artifact does not tell where it came from, so an input is known by its content. */
    private void refuseToReplaceInput(Path target, EvidenceContext context) {
        if (holdsArtifact(target, context)) {
            throw refusal(target + " is the evidence that it is derived from; choose another output");
        }
    }

    private static boolean holdsArtifact(Path file, EvidenceContext context) {
        long size = Files.isRegularFile(file, NOFOLLOW_LINKS) ? RegularFiles.size(file) : 0;
        return context.artifacts().stream()
                .filter(artifact -> size > 0 && size == artifact.size())
                .anyMatch(artifact -> artifact.equals(ArtifactContents.measure(artifact.name(), Artifact.of(file))));
    }

    /** Removes what a killed writer left, and the old profile's companions that the new one does not have. */
    private void sweep(EvidenceContext context) throws IOException {
        Set<String> prefixes = new HashSet<>();
        staged.keySet().forEach(target -> prefixes.add(AtomicFile.hiddenPrefix(target)));
        prefixes.add(AtomicFile.hiddenPrefix(files.path(Companions.TRACE)));
        prefixes.add(AtomicFile.hiddenPrefix(files.path(Companions.suffix(Evidence.GATEWAY_LOG))));
        for (Path directory : directories()) {
            try (DirectoryStream<Path> entries = Files.newDirectoryStream(directory)) {
                for (Path entry : entries) {
                    String name = String.valueOf(entry.getFileName());
                    int random = name.lastIndexOf('.', name.lastIndexOf('.') - 1);
                    boolean working = (name.endsWith(".tmp") || name.endsWith(".pending"))
                            && prefixes.contains(name.substring(0, random + 1));
                    if (working || (isStaleCompanion(entry) && !holdsArtifact(entry, context))) {
                        Files.deleteIfExists(entry);
                    }
                }
            }
        }
    }

    private boolean isStaleCompanion(Path entry) {
        String profile = place(files.file()).toString();
        return entry.toString().startsWith(profile)
                && entry.toString()
                        .substring(profile.length())
                        .matches("\\.evidence\\.(strace(\\.[0-9]+)?|(gateway|result)\\.log)")
                && !staged.containsKey(entry)
                && Files.isRegularFile(entry, NOFOLLOW_LINKS);
    }

    private Set<Path> directories() {
        return staged.keySet().stream().map(Path::getParent).collect(Collectors.toSet());
    }

    /** Keeps the renames in order across a loss of power. */
    private void syncDirectories() {
        for (Path directory : directories()) {
            try (FileChannel channel = FileChannel.open(directory)) {
                channel.force(true);
            } catch (IOException e) {
                // Windows and some network file systems cannot open or flush a directory.
            }
        }
    }

    private AtomicFile staged(Path target) {
        return Objects.requireNonNull(staged.get(place(target)));
    }

    /** Returns one spelling for all paths that name the same directory entry. */
    private static Path place(Path target) {
        Path absolute = target.toAbsolutePath();
        Path directory = FileException.attempt("write", target, absolute.resolveSibling(".")::toRealPath);
        return directory.resolve(String.valueOf(absolute.getFileName()));
    }

    private BehaviorLockException refusal(String why) {
        return new BehaviorLockException(Printable.line("cannot write the profile " + files.file() + ": " + why));
    }

    @Override
    public void close() {
        try (lock) {
            staged.values().forEach(AtomicFile::close);
            for (Path pending : undo) {
                Files.deleteIfExists(pending);
            }
        } catch (IOException e) {
            throw FileException.of("clean up after writing", files.file(), e);
        }
    }
}
