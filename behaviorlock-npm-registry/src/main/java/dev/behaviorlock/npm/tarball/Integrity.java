package dev.behaviorlock.npm.tarball;

import dev.behaviorlock.api.io.Sha256;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A subresource integrity: the digests that it gives for its strongest algorithm, of which a tarball must match one. */
public record Integrity(String algorithm, List<String> hexDigests) {
    public static final List<String> STRONGEST_FIRST = List.of("sha512", "sha384", "sha256", "sha1");
    private static final List<Integer> LENGTHS = List.of(64, 48, 32, 20);

    /** Reads an integrity, or returns null when its strongest known algorithm has no well-formed digest. */
    public static @Nullable Integrity parse(String text) {
        String[] entries = text.replace('\n', ' ').replace('\t', ' ').split(" ", -1);
        for (int i = 0; i < STRONGEST_FIRST.size(); i++) {
            String prefix = STRONGEST_FIRST.get(i) + "-";
            List<String> digests = new ArrayList<>();
            for (String entry : entries) {
                if (entry.startsWith(prefix)) {
                    byte[] digest = decode(entry.substring(prefix.length()));
                    if (digest.length != LENGTHS.get(i)) {
                        return null;
                    }
                    digests.add(HexFormat.of().formatHex(digest));
                }
            }
            if (!digests.isEmpty()) {
                return new Integrity(STRONGEST_FIRST.get(i), digests);
            }
        }
        return null;
    }

    /** Reads the hexadecimal SHA-1 that old releases have in place of an integrity, or returns null. */
    public static @Nullable Integrity ofShasum(String hex) {
        try {
            return parse(
                    "sha1-" + Base64.getEncoder().encodeToString(HexFormat.of().parseHex(hex)));
        } catch (IllegalArgumentException e) {
            return null;
        }
    }

    static Integrity of(String algorithm, byte[] digest) {
        return new Integrity(algorithm, List.of(HexFormat.of().formatHex(digest)));
    }

    static MessageDigest hasher(String algorithm) {
        return Sha256.hasherOf("SHA-" + algorithm.substring("sha".length()));
    }

    /** Whether the two name the same bytes. */
    public boolean matches(Integrity other) {
        return !Collections.disjoint(hexDigests, other.hexDigests);
    }

    /** Returns a file name for each digest. */
    List<String> keys() {
        return hexDigests.stream().map(digest -> algorithm + "-" + digest).toList();
    }

    String key() {
        return algorithm + "-" + hexDigests.get(0);
    }

    @Override
    public String toString() {
        return hexDigests.stream()
                .map(digest -> algorithm + "-"
                        + Base64.getEncoder().encodeToString(HexFormat.of().parseHex(digest)))
                .collect(Collectors.joining(" "));
    }

    private static byte[] decode(String digestAndOptions) {
        int options = digestAndOptions.indexOf('?');
        try {
            return Base64.getDecoder().decode(options < 0 ? digestAndOptions : digestAndOptions.substring(0, options));
        } catch (IllegalArgumentException e) {
            return new byte[0];
        }
    }
}
