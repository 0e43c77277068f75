package dev.behaviorlock.trace.decoy;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URLEncoder;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.zip.GZIPOutputStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class DecoyMatcherTest {
    private static final String TOKEN = "dcy_Zx81Qm4/Lr7+Tb2Vn9Kc5Hd3Wf6Ys0Ja";
    private final DecoyMatcher matcher = new DecoyMatcher(Map.of("token", TOKEN, "other", "dcy_0000aaaa1111bbbb2222"));

    @Property(seed = "5", tries = 200)
    void findsAndRemovesEveryEncodingAtEveryAlignment(@ForAll byte[] before, @ForAll byte[] after) throws IOException {
        byte[] plain = bytes(text(before) + TOKEN + text(after));
        for (byte[] inner : List.of(plain, gzip(plain))) {
            String base64 = Base64.getEncoder().encodeToString(inner);
            for (String form : List.of(
                    text(inner),
                    base64,
                    Base64.getUrlEncoder().withoutPadding().encodeToString(inner),
                    Base64.getMimeEncoder().encodeToString(inner),
                    HexFormat.of().formatHex(inner),
                    HexFormat.of().withUpperCase().formatHex(inner),
                    URLEncoder.encode(base64, ISO_8859_1))) {
                assertEquals(Set.of("token"), find("GET /abc" + form + " HTTP/1.1"), form);
                assertEquals(Set.of(), find(matcher.redact(form, new TreeSet<>())), form);
            }
        }
    }

    @Test
    void findsAValueAcrossLabelsInAnyCase() {
        String encoded = Base64.getUrlEncoder().withoutPadding().encodeToString(bytes(TOKEN));
        String name = (encoded.substring(0, 20) + "." + encoded.substring(20)).toLowerCase(Locale.ROOT);
        assertEquals("<decoy:token>.x.invalid", matcher.redact(name + ".x.invalid", new TreeSet<>()));
    }

    @Test
    void keepsWhatSurroundsAValue() {
        String hex = HexFormat.of().formatHex(bytes(TOKEN));
        assertEquals("/h/.ssh/<decoy:token>", matcher.redact("/h/.ssh/" + hex, new TreeSet<>()));
        assertEquals(
                "t=<decoy:token>&a",
                matcher.redact("t=" + URLEncoder.encode(TOKEN, ISO_8859_1) + "&a", new TreeSet<>()));
    }

    @Test
    void ignoresNearMissesAndBytesPastTheLength() {
        assertEquals(Set.of(), find(TOKEN.replace('Q', 'R')));
        assertEquals(Set.of(), matcher.find(bytes(TOKEN), TOKEN.length() - 1));
    }

    @Test
    void stopsInflatingAtItsBound() throws IOException {
        assertEquals(Set.of("token"), find(text(gzip(bytes("\0".repeat(1 << 20) + TOKEN)))));
        assertEquals(Set.of(), find(text(gzip(bytes("\0".repeat(5 << 20) + TOKEN)))));
    }

    private Set<String> find(String data) {
        return matcher.find(bytes(data), data.length());
    }

    private static byte[] bytes(String text) {
        return text.getBytes(ISO_8859_1);
    }

    private static String text(byte[] bytes) {
        return new String(bytes, ISO_8859_1);
    }

    private static byte[] gzip(byte[] data) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (GZIPOutputStream zip = new GZIPOutputStream(out)) {
            zip.write(data);
        }
        return out.toByteArray();
    }
}
