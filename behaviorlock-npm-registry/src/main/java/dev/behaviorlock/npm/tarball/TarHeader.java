package dev.behaviorlock.npm.tarball;

import static org.apache.commons.compress.archivers.tar.TarConstants.CHKSUMLEN;
import static org.apache.commons.compress.archivers.tar.TarConstants.CHKSUM_OFFSET;
import static org.apache.commons.compress.archivers.tar.TarConstants.LF_OFFSET;
import static org.apache.commons.compress.archivers.tar.TarConstants.MAGIC_GNU;
import static org.apache.commons.compress.archivers.tar.TarConstants.MAGIC_OFFSET;
import static org.apache.commons.compress.archivers.tar.TarConstants.NAMELEN;
import static org.apache.commons.compress.archivers.tar.TarConstants.XSTAR_MAGIC_OFFSET;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.apache.commons.compress.archivers.tar.TarUtils;

/** Tells whether npm takes a block for a header, and refuses one that npm and Commons Compress read differently. */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record TarHeader(byte[] block) {
    static final int BYTES = 512;

    private static final int SIZE = 124;
    private static final int LINK_TARGET = 157;
    private static final int PREFIX = 345;
    private static final int SHORT_PREFIX_BYTES = 130;
    private static final int PREFIX_BYTES = 155;
    private static final long MAX_SAFE_INTEGER = (1L << 53) - 1;

    /** The offset and length of the mode, the owner, the group, the size and the time. */
    private static final int[][] NUMBERS = {{100, 8}, {108, 8}, {116, 8}, {SIZE, 12}, {136, 12}};

    /** Those of the device, and of the two times that npm finds after a short prefix. */
    private static final int[][] DEVICE = {{329, 8}, {337, 8}};

    private static final int[][] TIMES = {{476, 12}, {488, 12}};

    /** Returns a type flag, with the old one of a regular file as the new one. */
    static char type(byte flag) {
        return flag == 0 ? '0' : (char) (flag & 0xff);
    }

    char type() {
        return type(block[LF_OFFSET]);
    }

    /** Whether it describes the entry that follows. */
    boolean isExtension() {
        return "xXgLNK".indexOf(type()) >= 0;
    }

    long size() throws TarballException {
        return number(SIZE, 12);
    }

    /**
     * Whether npm reads an entry here.
     *
     * @param inArchive whether there was an entry before it
     */
    boolean isValid(boolean inArchive) throws TarballException {
        long stated = statedChecksum();
        if (stated == 0) {
            throw inArchive ? TarballException.ambiguous() : TarballException.notAnArchive();
        }
        if (stated != checksum()) {
            return false;
        }
        requireOneReading();
        boolean link = type() == '1' || type() == '2';
        boolean hasTarget = !text(LINK_TARGET, NAMELEN).isEmpty();
        if (text(0, NAMELEN).isEmpty() && block[PREFIX] != 0) {
            throw TarballException.ambiguous();
        }
        return block[0] != 0 && (link == hasTarget || type() == 'x' || type() == 'g');
    }

    /** Whether a reader more lenient than npm could take it for a header. */
    boolean hasRightChecksum() {
        String field = new String(block, CHKSUM_OFFSET, CHKSUMLEN, StandardCharsets.ISO_8859_1);
        return field.contains(Long.toOctalString(checksum()));
    }

    /** Returns the name in its own field, for a message. */
    String name() {
        return new String(block, 0, NAMELEN, StandardCharsets.UTF_8).split("\0", -1)[0];
    }

    /** pnpm and Yarn 1 put the prefix before the name whatever the header's format is. */
    boolean hasPrefixThatNpmIgnores() {
        return block[PREFIX] != 0 && !isUstar();
    }

    private boolean isUstar() {
        return new String(block, MAGIC_OFFSET, 8, StandardCharsets.ISO_8859_1).equals("ustar\0" + "00");
    }

    private void requireOneReading() throws TarballException {
        requireNumbers(NUMBERS);
        boolean prefixedForNpm = isUstar();
        boolean longPrefix = block[PREFIX + SHORT_PREFIX_BYTES] != 0;
        if (prefixedForNpm) {
            requireNumbers(DEVICE);
            requireNumbers(longPrefix ? new int[0][] : TIMES);
            text(PREFIX, longPrefix ? PREFIX_BYTES : SHORT_PREFIX_BYTES);
        }
        // The library finds a prefix in all but GNU's headers, and cuts a long one short in those of the program star.
        boolean otherPrefix = prefixedForNpm
                ? longPrefix && (block[XSTAR_MAGIC_OFFSET] != 0 || block[PREFIX] == 0)
                : block[PREFIX] != 0 && !text(MAGIC_OFFSET, 6).equals(MAGIC_GNU);
        // npm passes over a sparse file, whose headers the library would read on.
        if (otherPrefix || type() == 'S' || size() < 0) {
            throw TarballException.ambiguous();
        }
    }

    /** npm takes a header for invalid, and its data for headers, over a binary number that JavaScript cannot hold. */
    private void requireNumbers(int[][] fields) throws TarballException {
        for (int[] field : fields) {
            byte first = block[field[0]];
            if (first < 0) {
                long value = number(field[0], field[1]);
                boolean safe = value >= -MAX_SAFE_INTEGER && value <= MAX_SAFE_INTEGER;
                if (!safe || (first != (byte) 0x80 && first != (byte) 0xff) || (first == (byte) 0xff) != (value < 0)) {
                    throw TarballException.ambiguous();
                }
            }
        }
    }

    private long checksum() {
        byte[] blanked = block.clone();
        Arrays.fill(blanked, CHKSUM_OFFSET, CHKSUM_OFFSET + CHKSUMLEN, (byte) ' ');
        return TarUtils.computeCheckSum(blanked);
    }

    /** Returns 0 for anything but a plain number. npm reads on into the next field unless something ends this one. */
    private long statedChecksum() {
        byte last = block[CHKSUM_OFFSET + CHKSUMLEN - 1];
        try {
            return last == 0 || last == ' ' ? TarUtils.parseOctal(block, CHKSUM_OFFSET, CHKSUMLEN) : 0;
        } catch (IllegalArgumentException e) {
            return 0;
        }
    }

    private long number(int offset, int length) throws TarballException {
        try {
            return TarUtils.parseOctalOrBinary(block, offset, length);
        } catch (IllegalArgumentException e) {
            throw TarballException.ambiguous();
        }
    }

    private String text(int offset, int length) throws TarballException {
        return untilNul(new String(block, offset, length, StandardCharsets.UTF_8));
    }

    /** npm cuts from a NUL to the end of the line only, and so keeps whatever follows a line break. */
    static String untilNul(String text) throws TarballException {
        int end = text.indexOf('\0');
        for (int i = end + 1; end >= 0 && i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '\n' || c == '\r' || c == '\u2028' || c == '\u2029') {
                throw TarballException.ambiguous();
            }
        }
        return end < 0 ? text : text.substring(0, end);
    }
}
