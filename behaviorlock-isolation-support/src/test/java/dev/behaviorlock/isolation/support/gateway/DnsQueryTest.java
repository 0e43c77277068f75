package dev.behaviorlock.isolation.support.gateway;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.xbill.DNS.ARecord;
import org.xbill.DNS.DClass;
import org.xbill.DNS.Message;
import org.xbill.DNS.Name;
import org.xbill.DNS.OPTRecord;
import org.xbill.DNS.Rcode;
import org.xbill.DNS.Section;
import org.xbill.DNS.Type;

class DnsQueryTest {
    private static final HexFormat HEX = HexFormat.of();
    private static final String QUESTION = "0141" + "07696e76616c6964" + "00" + "0001" + "0001";
    private static final String QUERY = "abcd" + "0100" + "0001" + "000000000000" + QUESTION;

    private static DnsQuery parse(String hex) {
        return DnsQuery.parse(HEX.parseHex(hex)).orElseThrow();
    }

    @Test
    void answersWithTheQuestionAsItWasSpelled() {
        assertEquals("a.invalid", parse(QUERY).name());
        assertEquals(
                "abcd8580" + "0001000100000000" + QUESTION + "c00c000100010000003c0004c6120001",
                HEX.formatHex(parse(QUERY).answer(0xc6120001)));
        assertEquals(
                "abcd8583" + "0001000000000000" + QUESTION,
                HEX.formatHex(parse(QUERY).refusal()));
    }

    @Test
    void aDotInsideALabelIsNoSeparator() {
        assertEquals("a\\046invalid", parse(QUERY.replace("014107", "09412e")).name());
    }

    @Property(seed = "1", tries = 2000)
    void aDamagedQueryIsAnsweredOrIgnored(
            @ForAll @IntRange(max = 26) int at, @ForAll byte value, @ForAll @IntRange(max = 40) int length) {
        byte[] query = HEX.parseHex(QUERY);
        query[at] = value;
        DnsQuery.parse(Arrays.copyOf(query, length)).ifPresent(lookup -> {
            assertTrue(lookup.name().matches("[!-~]+"));
            assertTrue(lookup.answer(1).length <= length + 16);
        });
    }

    @Test
    void aNameKeepsItsAddressAcrossRunsAndSharesItWithNoOther() {
        StandInAddresses standIns = new StandInAddresses();
        assertEquals("198.18.78.2", StandInAddresses.text(standIns.addressOf("a.invalid")));
        Set<Integer> addresses = new HashSet<>();
        for (int i = 0; i < 5000; i++) {
            int address = standIns.addressOf(i + ".invalid");
            assertTrue(addresses.add(address));
            assertEquals(i + ".invalid", standIns.hostAt(address));
        }
    }

    @Property(seed = "1", tries = 500)
    void dnsjavaAndThisReadEachOther(
            @ForAll @Size(min = 1, max = 63) byte[] label,
            @ForAll boolean ipv4,
            @ForAll boolean extended,
            @ForAll int address)
            throws IOException {
        Name name = new Name(
                HEX.parseHex(HEX.toHexDigits((byte) label.length) + HEX.formatHex(label) + "07696e76616c696400"));
        Message query = Message.newQuery(org.xbill.DNS.Record.newRecord(name, ipv4 ? Type.A : Type.AAAA, DClass.IN));
        if (extended) {
            query.addRecord(new OPTRecord(1232, 0, 0), Section.ADDITIONAL);
        }
        DnsQuery lookup = DnsQuery.parse(query.toWire()).orElseThrow();
        assertEquals(name, Name.fromString(lookup.name(), Name.root));

        Message answer = new Message(lookup.answer(address));
        assertEquals(query.getHeader().getID(), answer.getHeader().getID());
        assertEquals(query.getQuestion(), answer.getQuestion());
        assertEquals(Rcode.NOERROR, answer.getRcode());
        ARecord expected = new ARecord(
                name, DClass.IN, 60, ByteBuffer.allocate(4).putInt(address).array());
        assertEquals(ipv4 ? List.of(expected) : List.of(), answer.getSection(Section.ANSWER));
        assertEquals(Rcode.NXDOMAIN, new Message(lookup.refusal()).getRcode());
    }
}
