package dev.behaviorlock.git;

import static dev.behaviorlock.git.GitException.Kind.CORRUPT;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Parses one tree object. */
final class TreeObject {
    /** Returns the entries, with paths under the prefix. Names are refused unless they are unique UTF-8 segments. */
    static List<TreeEntry> entries(String id, byte[] content, String prefix, ObjectFormat format) {
        String text = new String(content, ISO_8859_1);
        List<TreeEntry> entries = new ArrayList<>();
        Set<String> names = new HashSet<>();
        for (int at = 0; at < content.length; ) {
            int space = text.indexOf(' ', at);
            int end = text.indexOf(0, at);
            if (space < 0 || end < space || end + format.bytes() >= content.length) {
                throw corrupt(id, "is cut short");
            }
            String name = name(id, ByteBuffer.wrap(content, space + 1, end - space - 1));
            if (name.isEmpty() || name.equals(".") || name.equals("..") || name.contains("/") || !names.add(name)) {
                throw corrupt(id, "has the forbidden or repeated name '" + prefix + name + "'");
            }
            TreeEntry.Mode mode = mode(id, text.substring(at, space));
            at = end + 1 + format.bytes();
            entries.add(new TreeEntry(prefix + name, mode, HexFormat.of().formatHex(content, end + 1, at)));
        }
        return entries;
    }

    private static String name(String id, ByteBuffer bytes) {
        try {
            return UTF_8.newDecoder().decode(bytes.duplicate()).toString();
        } catch (CharacterCodingException e) {
            throw corrupt(id, "has the name '" + UTF_8.decode(bytes) + "', which is not UTF-8; rename that file");
        }
    }

    private static TreeEntry.Mode mode(String id, String octal) {
        // Early versions of git, and some other writers, spelled two modes otherwise.
        String usual = octal.equals("100664") ? "100644" : octal.equals("040000") ? "40000" : octal;
        return Stream.of(TreeEntry.Mode.values())
                .filter(mode -> mode.octal().equals(usual))
                .findFirst()
                .orElseThrow(() -> corrupt(id, "has an unknown mode"));
    }

    private static GitException corrupt(String id, String what) {
        return new GitException(CORRUPT, "the git tree " + id + " " + what);
    }
}
