package dev.behaviorlock.trace;

import static dev.behaviorlock.trace.Traces.NORMALIZER;
import static dev.behaviorlock.trace.Traces.acts;
import static dev.behaviorlock.trace.Traces.captured;
import static dev.behaviorlock.trace.Traces.only;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.profile.Artifact;
import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.Evidence;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.profile.Signal;
import dev.behaviorlock.trace.decoy.DecoyMatcher;
import java.util.Base64;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Sockets, look-ups, the sinkhole's log, and where decoy values go. */
class NetworkTest {
    private static final String TOKEN = "dcy_Zx81Qm4Lr7Tb2Vn9Kc5Hd3Wf6Ys0Ja";
    private static final String DATAGRAM = "2 socket(AF_INET, SOCK_DGRAM|SOCK_CLOEXEC, IPPROTO_IP) = 3<socket:[7]>\n";

    private static String connect(String address, int port) {
        return "2 connect(3<socket:[7]>, {sa_family=AF_INET, sin_port=htons(" + port + "), sin_addr=inet_addr(\""
                + address + "\")}, 16) = 0\n";
    }

    private static String query(String name) {
        StringBuilder message = new StringBuilder("ab\\1\\0\\0\\1\\0\\0\\0\\0\\0\\0");
        for (String label : name.split("\\.", -1)) {
            message.append("\\%03o".formatted(label.length())).append(label);
        }
        return "2 sendmmsg(9<socket:[7]>, [{msg_hdr={msg_name=NULL, msg_iov=[{iov_base=\"" + message
                + "\\0\\0\\1\\0\\1\", iov_len=9}]}}], 1, 0) = 1\n";
    }

    private static Evidence withLog(String lines, String log) {
        Evidence evidence =
                Traces.evidence(lines).decoys(Map.of("TOKEN", TOKEN)).build();
        Map<String, Artifact> artifacts = new HashMap<>(evidence.artifacts());
        artifacts.put(Evidence.GATEWAY_LOG, Traces.text("behaviorlock-gateway 1\n" + log));
        return evidence.toBuilder().artifacts(artifacts).build();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            AF_INET6, sin6_port=htons(80), sin6_flowinfo=htonl(0), inet_pton(AF_INET6, "2001:db8::1", &sin6_addr) | [2001:db8::1]:80
            AF_INET6, sin6_port=htons(80), inet_pton(AF_INET6, "::ffff:192.0.2.1", &sin6_addr)                   | 192.0.2.1:80
            0xa, sin6_port="\\0P", sin6_addr="\\x20\\1\\r\\xb8\\0\\0\\0\\0\\0\\0\\0\\0\\0\\0\\0\\1"              | [2001:db8::1]:80
            AF_UNIX, sun_path="../../s.sock"                                                                     | unix:$WORK/s.sock
            AF_UNIX, sun_path=@"name"                                                                            | unix:@name
            """)
    void readsAddresses(String address, String target) {
        assertEquals(List.of("connect " + target), acts("2 connect(3, {sa_family=" + address + "}, 28) = 0\n"));
        assertEquals(
                List.of("send " + target), acts("2 sendto(3, \"x\", 1, 0, {sa_family=" + address + "}, 28) = 1\n"));
    }

    @Test
    void aLookUpIsOneBehaviorWithItsName() {
        String plumbing = """
                2 socket(AF_NETLINK, SOCK_RAW, NETLINK_ROUTE) = 3<socket:[5]>
                2 bind(3<socket:[5]>, {sa_family=AF_NETLINK, nl_pid=0}, 12) = 0
                2 socket(AF_UNIX, SOCK_STREAM, 0) = 3<socket:[6]>
                2 connect(3<socket:[6]>, {sa_family=AF_UNIX, sun_path="/var/run/nscd/socket"}, 110) = -1 ENOENT (No)
                2 open("/etc/resolv.conf", O_RDONLY) = 3</etc/resolv.conf>
                """;
        assertEquals(
                List.of("query 1.2.3.0123456789abcdef.invalid"),
                acts(plumbing + DATAGRAM + connect("127.0.0.1", 53) + query("1.2.3.0123456789ABCDEF.invalid")));
    }

    @Test
    void anotherNameServerOrAnUnseenQueryIsNoPlumbing() {
        assertEquals(
                List.of("connect 192.0.2.1:53", "query a.invalid", "send 192.0.2.1:53", "socket inet dgram"),
                acts(DATAGRAM + connect("192.0.2.1", 53) + query("a.invalid")));
        String resolver = DATAGRAM + connect("127.0.0.1", 53);
        assertTrue(acts(resolver + query("a.invalid") + resolver).contains("connect 127.0.0.1:53"));
        assertTrue(acts(resolver + "2 sendto(3<socket:[7]>, \"data\", 4, 0, NULL, 0) = 4\n")
                .contains("send 127.0.0.1:53"));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 65535})
    void onlyAPossibleAnswerIsSortedByConnectingToIt(int port) {
        assertEquals(List.of(), acts(DATAGRAM + connect("127.0.0.1", port)));
        assertEquals(
                List.of("query a.invalid"),
                acts(NORMALIZER.normalize(withLog(
                        query("a.invalid") + DATAGRAM + connect("198.18.0.1", port),
                        "name\ta.invalid\t198.18.0.1\n"))));
        assertEquals(
                List.of("connect 192.0.2.1:" + port, "socket inet dgram"), acts(DATAGRAM + connect("192.0.2.1", port)));
    }

    @Test
    void aHighPortFoldsOnlyOnThisHostAfterTheRunAskedForOne() {
        String bind = "2 bind(4, {sa_family=AF_INET, sin_port=htons(0), sin_addr=inet_addr(\"127.0.0.1\")}, 16) = 0\n";
        assertEquals(
                "127.0.0.1:<port>",
                only(captured(bind + connect("127.0.0.1", 40000)), "connect").target());
        assertEquals(
                "0.0.0.0:<port>",
                only(captured(bind + connect("0.0.0.0", 40000)), "connect").target());
        assertEquals(
                "127.0.0.1:40000",
                only(captured(connect("127.0.0.1", 40000)), "connect").target());
        assertEquals(
                "192.0.2.1:40000",
                only(captured(bind + connect("192.0.2.1", 40000)), "connect").target());
    }

    @Test
    void aRequestBelongsToWhoeverAddressedIt() {
        Profile profile = NORMALIZER.normalize(withLog(query("a.invalid") + connect("198.18.0.1", 443), """
                name\ta.invalid\t198.18.0.1
                request\thttps\t198.18.0.1\t443\ta.invalid\tPOST\tTOKEN\t90\twhole
                request\ttcp\t192.0.2.1\t9\t\t\t\t0\twhole
                """));
        assertEquals(
                List.of("tcp 192.0.2.1:9", "connect a.invalid:443", "query a.invalid", "https a.invalid:443 [POST]"),
                acts(profile));
        Behavior request = only(profile, "https");
        assertEquals(
                List.of("pkg", Set.of("TOKEN"), Signal.RECORDED),
                List.of(request.owner(), request.decoys(), request.signal()));
        assertEquals(
                List.of("gateway", 3L),
                List.of(
                        request.evidence().get(0).artifact(),
                        request.evidence().get(0).line()));
        assertEquals("(unknown)", only(profile, "tcp").owner());
    }

    @Test
    void theLogNamesAQueryThatTheTraceDoesNotShow() {
        Profile profile =
                NORMALIZER.normalize(withLog(DATAGRAM + connect("127.0.0.1", 53), "name\ta.invalid\t198.18.0.1\n"));
        Behavior query = only(profile, "query");
        assertEquals(
                List.of("pkg", "a.invalid", Signal.RECORDED), List.of(query.owner(), query.target(), query.signal()));
    }

    @Test
    void aFloodedOrDamagedLogIsNeverTakenAsWhole() {
        assertFalse(NORMALIZER.normalize(withLog("", "overflow\t3\n")).isComplete());
        for (String log : List.of("request\thttp\n", "name\ta.invalid\t198.1")) {
            String message = assertThrows(BehaviorLockException.class, () -> NORMALIZER.normalize(withLog("", log)))
                    .getMessage();
            assertTrue(message.contains("line 2"), message);
        }
    }

    @Test
    void markersAreCooperativeReads() {
        Profile profile = captured("""
                2 access("/.behaviorlock/env/read/A%2FB", F_OK) = -1 ENOENT (No)
                2 faccessat(AT_FDCWD</work>, "/.behaviorlock/env/list", F_OK) = -1 ENOENT (No)
                """);
        assertEquals(List.of("list *", "read A/B"), acts(profile));
        assertEquals(Signal.COOPERATIVE, only(profile, "read").signal());
    }

    private static Evidence leaking(String token) {
        String base64 = Base64.getEncoder().encodeToString(("t=" + token).getBytes(UTF_8));
        String hex = HexFormat.of().formatHex(token.getBytes(UTF_8));
        String lines = query(hex.substring(0, 50) + "." + hex.substring(50) + ".a.invalid")
                + "2 stat(\"/usr/lib/" + token + ".js\", 0x1) = -1 ENOENT (No)\n"
                + "2 symlink(\"" + token + "\", \"l\") = 0\n"
                + "2 execve(\"/usr/bin/node\", [\"node\", \"" + token + "\", \"-d\", \"" + base64 + "\"], 0x1) = 0\n"
                + "2 execve(\"/bin/x\", [\"x\", \"" + token.substring(0, 20) + "\", \"" + token.substring(20)
                + "\"], 0x1) = 0\n";
        return Traces.evidence(lines).decoys(Map.of("TOKEN", token)).build();
    }

    @Test
    void aProfileAndItsExcerptsHoldOnlyTheIdsOfDecoys() {
        Evidence evidence = leaking(TOKEN);
        Profile profile = NORMALIZER.normalize(evidence);
        assertEquals(
                List.of(
                        "inspect /usr/lib/<decoy:TOKEN>.js",
                        "symlink $PACKAGE/l [$PACKAGE/<decoy:TOKEN>]",
                        "query <decoy:TOKEN>.a.invalid",
                        "exec /bin/x [<decoy:TOKEN>]",
                        "exec /usr/bin/node [<decoy:TOKEN>, -d, <decoy:TOKEN>]"),
                acts(profile));
        profile.behaviors().forEach(behavior -> assertEquals(Set.of("TOKEN"), behavior.decoys()));
        assertEquals(
                profile.stableDigest(),
                NORMALIZER
                        .normalize(leaking("dcy_Pw03Lk9Ue1Bn7Gs4Ai8Xo2Cr5Mt6Dy"))
                        .stableDigest());

        var excerpts = NORMALIZER.excerpts(
                evidence,
                profile.behaviors().stream().flatMap(b -> b.evidence().stream()).toList());
        excerpts.values().forEach(line -> assertTrue(line.contains("<decoy:TOKEN>"), line));
        byte[] all = ("" + profile.behaviors() + profile.processes() + excerpts.values()).getBytes(UTF_8);
        assertEquals(Set.of(), new DecoyMatcher(evidence.decoys()).find(all, all.length));
        assertThrows(BehaviorLockException.class, () -> NORMALIZER.excerpts(leaking(TOKEN + "0"), excerpts.keySet()));
    }
}
