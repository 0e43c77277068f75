package dev.behaviorlock.evidence;

import dev.behaviorlock.api.profile.Artifact;
import dev.behaviorlock.common.files.RegularFiles;
import dev.behaviorlock.evidence.Companions.Part;
import dev.behaviorlock.evidence.VerificationException.Reason;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The archive of a bundle: ustar, with exactly one spelling for a list of files.
 *
 * <p>A general tar reader forgives what a signature does not cover: other modes, links, extension headers, bytes in the
 * padding or after the end. Here a header is valid only if it is the one that would be written for its name and size,
 * so no byte can change unnoticed and any tar extracts what was verified. Files are read in place, never extracted.
 */
final class BundleArchive {
    static final String ENVELOPE = "statement.dsse.json";
    static final int MAX_FILES = 50_000;

    private static final int BLOCK = 512;
    private static final int NAME_BYTES = 100;
    private static final int SIZE_AT = 124;
    private static final int SIZE_DIGITS = 11;
    private static final int CHECKSUM_AT = 148;

    static boolean looksLikeOne(byte[] start) {
        byte[] name = (ENVELOPE + '\0').getBytes(StandardCharsets.US_ASCII);
        return start.length >= name.length && Arrays.equals(start, 0, name.length, name, 0, name.length);
    }

    /** Returns whether a name fits a header and stays inside the directory of an extraction, on any system. */
    static boolean isName(String name) {
        return name.length() <= NAME_BYTES && name.matches("\\w([\\w.+-]*\\w)?(/\\w([\\w.+-]*\\w)?)*");
    }

    static void beginFile(String name, long size, OutputStream out) throws IOException {
        out.write(header(name, size));
    }

    static void endFile(long size, OutputStream out) throws IOException {
        out.write(new byte[padding(size)]);
    }

    static void end(OutputStream out) throws IOException {
        out.write(new byte[2 * BLOCK]);
    }

    /** Returns the files in the archive's order. */
    static Map<String, Part> read(Path bundle) {
        long length = RegularFiles.size(bundle);
        Map<String, Part> files = new LinkedHashMap<>();
        try (SeekableByteChannel channel = Files.newByteChannel(bundle)) {
            if (!looksLikeOne(bytesAt(channel, 0, BLOCK))) {
                throw new VerificationException(
                        Reason.MALFORMED,
                        bundle + " is not a bundle; name a file that sign wrote, and decompress it first if need be");
            }
            long at = 0;
            while (length - at > 2 * BLOCK) {
                byte[] header = bytesAt(channel, at, BLOCK);
                String name = new String(header, 0, NAME_BYTES, StandardCharsets.ISO_8859_1).replace("\0", "");
                String octal = new String(header, SIZE_AT, SIZE_DIGITS, StandardCharsets.ISO_8859_1);
                long size = octal.matches("[0-7]+") ? Long.parseLong(octal, 8) : -1;
                if (size < 0 || !isName(name) || !Arrays.equals(header, header(name, size))) {
                    throw damaged(bundle, "byte " + at + " starts neither a file nor the end as sign writes them");
                }
                Part part = new Part(name + " in " + bundle, size, slice(bundle, at + BLOCK, size));
                if (files.put(name, part) != null || files.size() > MAX_FILES) {
                    throw damaged(bundle, "it holds " + name + " twice, or more than " + MAX_FILES + " files");
                }
                at += BLOCK + size + padding(size);
                if (at <= length && !isZero(bytesAt(channel, at - padding(size), padding(size)))) {
                    throw damaged(bundle, "there is data after the end of " + name);
                }
            }
            if (length - at != 2 * BLOCK || files.isEmpty() || !isZero(bytesAt(channel, at, 2 * BLOCK))) {
                throw damaged(bundle, "it is cut, or its end was changed");
            }
            return files;
        } catch (IOException e) {
            throw ArtifactContents.unreadable(bundle.toString(), e);
        }
    }

    private static byte[] header(String name, long size) {
        byte[] header = new byte[BLOCK];
        put(header, 0, name);
        put(
                header,
                NAME_BYTES,
                String.join("\0", "0000600", "0000000", "0000000", octal(size, SIZE_DIGITS), octal(0, 11)));
        put(header, CHECKSUM_AT, " ".repeat(8) + "0");
        put(header, 257, String.join("\0", "ustar", "00"));
        int sum = 0;
        for (byte b : header) {
            sum += b;
        }
        put(header, CHECKSUM_AT, octal(sum, 6) + '\0');
        return header;
    }

    private static String octal(long value, int digits) {
        String text = Long.toOctalString(value);
        return "0".repeat(digits - text.length()) + text;
    }

    private static void put(byte[] header, int at, String text) {
        System.arraycopy(text.getBytes(StandardCharsets.US_ASCII), 0, header, at, text.length());
    }

    private static int padding(long size) {
        return (int) (-size & (BLOCK - 1));
    }

    private static boolean isZero(byte[] bytes) {
        return Arrays.equals(bytes, new byte[bytes.length]);
    }

    /** What lies past the end of the file reads as zeros; the caller checks the length. */
    private static byte[] bytesAt(SeekableByteChannel channel, long at, int length) throws IOException {
        byte[] bytes = new byte[length];
        Channels.newInputStream(channel.position(at)).readNBytes(bytes, 0, length);
        return bytes;
    }

    private static Artifact slice(Path bundle, long at, long size) {
        return () -> new BundleSlice(
                Channels.newInputStream(Files.newByteChannel(bundle).position(at)), size, null);
    }

    private static VerificationException damaged(Path bundle, String how) {
        return new VerificationException(
                Reason.MALFORMED,
                bundle + " is damaged or was repacked: " + how + ". Get the bundle again as it was signed");
    }
}
