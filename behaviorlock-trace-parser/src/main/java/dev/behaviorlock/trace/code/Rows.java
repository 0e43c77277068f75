package dev.behaviorlock.trace.code;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.profile.Artifact;
import dev.behaviorlock.api.profile.Evidence;
import dev.behaviorlock.api.text.TabSeparated;
import dev.behaviorlock.trace.syntax.Bytes;
import dev.behaviorlock.trace.syntax.LineReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Reads the tables that {@link TabSeparated} writes. */
public final class Rows {
    private static final int MAX_BYTES = 64 << 20;

    /** Returns the fields of each line. */
    public static List<List<String>> of(byte[] content) {
        List<List<String>> rows = new ArrayList<>();
        for (String line : new String(content, StandardCharsets.UTF_8).split("\n", -1)) {
            List<String> fields = Arrays.asList(line.split("\t", -1));
            fields.replaceAll(field -> field.indexOf('%') < 0 ? field : Bytes.percentDecoded(field));
            rows.add(fields);
        }
        return rows;
    }

    /** Returns an artifact's content, if the evidence has it. */
    public static Optional<byte[]> read(Evidence evidence, String name) {
        Artifact artifact = evidence.artifacts().get(name);
        if (artifact == null) {
            return Optional.empty();
        }
        try (InputStream input = artifact.open()) {
            byte[] content = input.readNBytes(MAX_BYTES + 1);
            if (content.length > MAX_BYTES) {
                throw new IOException("it is larger than " + MAX_BYTES + " bytes");
            }
            return Optional.of(content);
        } catch (IOException e) {
            throw LineReader.unreadable("the artifact '" + name + "'", e);
        }
    }

    public static BehaviorLockException malformed(String artifact, int line, RuntimeException cause) {
        return new BehaviorLockException(
                "The artifact '" + artifact + "' is unreadable at line " + line + ". Capture again.", cause);
    }
}
