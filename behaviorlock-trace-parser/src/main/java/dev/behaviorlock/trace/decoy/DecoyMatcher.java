package dev.behaviorlock.trace.decoy;

import java.nio.charset.StandardCharsets;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * Finds decoy values: plain, in hex, in either base64 alphabet at any alignment, URL-encoded, gzipped, in up to three
 * layers of these, and split across the labels of a DNS name in any case. One search inflates at most 4 MiB of each
 * stream, and decodes at most 16 MiB more than 16 times its input. Instances are immutable.
 */
public final class DecoyMatcher {
    private final DecoyIndex needles;
    private final boolean empty;

    /** Creates a matcher for values, none of which may be empty, by their stable ids. */
    public DecoyMatcher(Map<String, String> valuesById) {
        if (valuesById.containsValue("")) {
            throw new IllegalArgumentException("a decoy value must not be empty");
        }
        this.needles = new DecoyIndex(valuesById);
        this.empty = valuesById.isEmpty();
    }

    /** Returns, sorted, the ids of the values in the first {@code length} bytes. Pass a DNS name as dotted text. */
    public Set<String> find(byte[] data, int length) {
        Set<String> ids = new TreeSet<>();
        if (!empty) {
            for (DecoyMatch match : new LayeredSearch(needles, length).find(data, length, 0)) {
                ids.add(match.id());
            }
        }
        return ids;
    }

    /**
     * Replaces each value, with the encoded word that it is part of, by {@code <decoy:ID>}.
     *
     * @param bytes the data, one character for each byte as in ISO 8859-1
     * @param ids receives the ids that were found
     * @return the data in the same form
     */
    public String redact(String bytes, Set<String> ids) {
        if (empty) {
            return bytes;
        }
        byte[] data = bytes.getBytes(StandardCharsets.ISO_8859_1);
        List<DecoyMatch> matches = new LayeredSearch(needles, data.length).find(data, data.length, 0);
        if (matches.isEmpty()) {
            return bytes;
        }
        matches.sort(Comparator.comparingInt(DecoyMatch::start).thenComparing(DecoyMatch::id));
        StringBuilder out = new StringBuilder();
        Set<String> named = new TreeSet<>();
        int done = 0;
        for (DecoyMatch match : matches) {
            int start = match.start();
            int end = Math.max(done, match.end());
            while (match.encoded() && start > done && isWord(data[start - 1])) {
                start--;
            }
            while (match.encoded() && end < data.length && (isWord(data[end]) || data[end] == '=')) {
                end++;
            }
            if (start > done) {
                out.append(bytes, done, start);
                named.clear();
            }
            if (named.add(match.id())) {
                out.append("<decoy:").append(match.id()).append('>');
            }
            ids.add(match.id());
            done = end;
        }
        return out.append(bytes, done, data.length).toString();
    }

    /** Returns the ids of the values in data that has one character for each byte. */
    public Set<String> find(String bytes) {
        return empty ? Set.of() : find(bytes.getBytes(StandardCharsets.ISO_8859_1), bytes.length());
    }

    /** A slash or a dot ends a word, so that the directory or the domain around a value stays visible. */
    private static boolean isWord(byte b) {
        return DecoyIndex.letter(b) != 0 || b == '+' || b == '-' || b == '_';
    }
}
