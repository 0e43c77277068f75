package dev.behaviorlock.evidence;

import dev.behaviorlock.common.files.RegularFiles;
import dev.behaviorlock.common.files.TextFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One block of a PEM file. Keys pass through editors and the secret stores of CI systems, so any white space between
 * the markers is accepted, and so is a line break that was spelled out as a backslash and an n.
 *
 * @param cipher the {@code DEK-Info} header of OpenSSL's traditional encryption, or nothing
 */
record Pem(String label, String cipher, String base64) {
    private static final int MAX_BYTES = 64 * 1024;
    private static final Pattern BLOCK =
            Pattern.compile("-----BEGIN ([A-Z0-9 ]{1,40})-----(.*?)-----END \\1-----", Pattern.DOTALL);
    private static final Pattern ENCRYPTION = Pattern.compile("\\s*Proc-Type: *4,ENCRYPTED\\s+DEK-Info: *(\\S+)");

    static String text(Path file) {
        return TextFiles.decode(RegularFiles.read(file, MAX_BYTES));
    }

    static List<Pem> blocks(String text, String source) {
        List<Pem> blocks = new ArrayList<>();
        for (Matcher block = BLOCK.matcher(text.replace("\\r", "").replace("\\n", "\n")); block.find(); ) {
            String body = block.group(2);
            Matcher encryption = ENCRYPTION.matcher(body);
            boolean encrypted = encryption.lookingAt();
            blocks.add(new Pem(
                    block.group(1),
                    encrypted ? encryption.group(1) : "",
                    body.substring(encrypted ? encryption.end() : 0).replaceAll("[\\s\\h]", "")));
        }
        if (blocks.isEmpty()) {
            throw new KeyException(
                    source + " holds no whole PEM block from -----BEGIN to -----END; use a key that was written as PEM",
                    null);
        }
        return blocks;
    }

    byte[] der(String source) {
        try {
            return Base64.getDecoder().decode(base64);
        } catch (IllegalArgumentException e) {
            throw new KeyException(source + " is damaged: its PEM block is not Base64; copy the key again", null);
        }
    }

    static String format(String label, byte[] der) {
        return "-----BEGIN " + label + "-----\n"
                + Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(der) + "\n-----END " + label + "-----\n";
    }

    /** The content may be a private key. */
    @Override
    public String toString() {
        return label;
    }
}
