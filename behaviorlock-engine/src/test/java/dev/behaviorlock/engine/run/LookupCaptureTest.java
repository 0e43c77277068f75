package dev.behaviorlock.engine.run;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.behaviorlock.api.report.ReviewLevel;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.engine.cache.ObservationCache;
import dev.behaviorlock.engine.policy.ProfileComparer;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Look-ups whose query no trace shows. {@code docs/observation.md} states what is left of each. */
class LookupCaptureTest {
    private static final String WITH_ADDRCONFIG =
            "const dns = require('dns'); dns.lookup('a.invalid', {family: 4, hints: dns.ADDRCONFIG}, () => {});";

    private static final String WITH_WRITE = """
            require('child_process').execFileSync('perl', ['-MSocket', '-e', String.raw`
                socket(my $s, PF_INET, SOCK_DGRAM, 0) or die;
                connect($s, sockaddr_in(53, INADDR_LOOPBACK)) or die;
                syswrite($s, pack('n6 C/a C/a x n2', 7, 256, 1, 0, 0, 0, 'a', 'invalid', 1, 1));
                select(my $answer = chr(1 << fileno($s)), undef, undef, 30)`]);
            """;

    @TempDir
    Path directory;

    private List<String> networkFindings(String source, boolean sinkhole) {
        Policy policy = Policy.builder().sinkhole(sinkhole).build();
        Observed observed = new Engine(policy)
                .observe(new NodeWorkload(source), null, new ObservationCache(directory, false), sentence -> {});
        return new ProfileComparer(policy)
                .compare(null, observed.stored()).added().stream()
                        .filter(finding -> finding.reviewLevel().reaches(ReviewLevel.HIGH)
                                && finding.ruleId().id().startsWith("BL2"))
                        .map(finding ->
                                finding.ruleId().id() + " " + finding.behavior().target())
                        .filter(finding -> !sinkhole || finding.startsWith("BL202"))
                        .toList();
    }

    @Test
    void aQuerySentWithWriteIsAConnectionAndTheSinkholeNamesIt() {
        assertEquals(List.of("BL200 127.0.0.1:53"), networkFindings(WITH_WRITE, false));
        assertEquals(List.of("BL202 a.invalid"), networkFindings(WITH_WRITE, true));
    }

    @Test
    void aLookUpThatNeedsAnAddressShowsItsNameWithoutTheSinkholeToo() {
        assertEquals(List.of("BL202 a.invalid"), networkFindings(WITH_ADDRCONFIG, false));
        assertEquals(List.of("BL202 a.invalid"), networkFindings(WITH_ADDRCONFIG, true));
    }
}
