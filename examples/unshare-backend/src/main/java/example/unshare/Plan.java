package example.unshare;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.behaviorlock.api.isolation.Input;
import dev.behaviorlock.api.isolation.Limits;
import dev.behaviorlock.api.isolation.RequestRefusedException;
import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.api.isolation.Step;
import java.io.ByteArrayInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Writes a request in the order in which setup.pl and init.pl read it. */
final class Plan {
    private final DataOutputStream out;

    Plan(OutputStream out) {
        this.out = new DataOutputStream(out);
    }

    void send(RunRequest request) throws IOException {
        Limits limits = request.capabilities().limits();
        out.writeLong(limits.diskBytes());
        // Sorted, so that each is mounted after the one that it lies in.
        texts(request.capabilities().scratch().stream().sorted().toList());
        for (Input input : request.inputs()) {
            if (input.kind() == Input.Kind.DIRECTORY) {
                text("DIRECTORY", input.path());
            } else if (input.kind() == Input.Kind.TREE) {
                tree(input.path(), input.source().orElseThrow());
            } else if (input.kind() == Input.Kind.SYMLINK) {
                text("SYMLINK", input.path(), new String(input.content(), UTF_8));
            } else {
                file(input.path(), input.mode(), new ByteArrayInputStream(input.content()));
            }
        }
        text("");
        out.writeLong(request.capabilities().processCreation() ? 1 : 0);
        out.writeLong(TimeUnit.MILLISECONDS.convert(request.grace()));
        out.writeLong(limits.descriptors());
        out.writeLong((long) limits.processes() + Launch.OWN_PROCESSES);
        out.writeLong(limits.fileBytes());
        out.writeLong(request.steps().size());
        for (Step step : request.steps()) {
            text(step.directory());
            texts(step.command());
            texts(step.environment().entrySet().stream()
                    .map(entry -> entry.getKey() + "=" + entry.getValue())
                    .toList());
        }
        out.flush();
    }

    void release() throws IOException {
        text("go");
        out.flush();
    }

    private void tree(String path, Path source) throws IOException {
        text("DIRECTORY", path);
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(source)) {
            for (Path entry : entries) {
                String target = path + "/" + exactly(source.relativize(entry));
                PosixFileAttributes status = Files.readAttributes(entry, PosixFileAttributes.class, NOFOLLOW_LINKS);
                if (status.isDirectory()) {
                    tree(target, entry);
                } else if (status.isSymbolicLink()) {
                    text("SYMLINK", target, exactly(Files.readSymbolicLink(entry)));
                } else if (status.isRegularFile()) {
                    try (InputStream content = Files.newInputStream(entry, NOFOLLOW_LINKS)) {
                        file(
                                target,
                                status.permissions().contains(PosixFilePermission.OWNER_EXECUTE) ? 0755 : 0644,
                                content);
                    }
                } else {
                    throw new RequestRefusedException(entry + " is a special file; remove it from the tree");
                }
            }
        }
    }

    /** Java gives the replacement character for bytes that the locale cannot decode. */
    private static String exactly(Path name) {
        if (name.toString().indexOf(0xFFFD) >= 0) {
            throw new RequestRefusedException(
                    "the name " + name + " cannot be read in this locale; try LC_ALL=C.UTF-8");
        }
        return name.toString();
    }

    private void file(String path, int mode, InputStream content) throws IOException {
        text("FILE", path);
        out.writeLong(mode);
        byte[] piece;
        do {
            piece = content.readNBytes(1 << 16);
            bytes(piece);
        } while (piece.length > 0);
    }

    private void texts(List<String> texts) throws IOException {
        out.writeLong(texts.size());
        text(texts.toArray(String[]::new));
    }

    private void text(String... texts) throws IOException {
        for (String text : texts) {
            bytes(text.getBytes(UTF_8));
        }
    }

    private void bytes(byte[] bytes) throws IOException {
        out.writeLong(bytes.length);
        out.write(bytes);
    }
}
