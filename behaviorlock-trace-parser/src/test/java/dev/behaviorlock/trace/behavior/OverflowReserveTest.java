package dev.behaviorlock.trace.behavior;

import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.trace.fold.TargetFolding.Target;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OverflowReserveTest {
    private final OverflowReserve reserve = new OverflowReserve();

    @ParameterizedTest
    @CsvSource({
        "$HOME, .netrc",
        "$HOME, .config/gh/hosts.yml",
        "$HOME, .zsh_history",
        "/home/other, .ssh/id_rsa",
        "$WORK, .env.local"
    })
    void failedLooksAtHiddenFilesLeaveRoomForOneAtACredential(String directory, String credential) {
        for (int i = 0; i < 1000; i++) {
            admitsFailedLook(directory + "/.other" + i + "/file");
        }
        assertFalse(admitsFailedLook(directory + "/.netrc-not"));
        assertTrue(admitsFailedLook(directory + "/" + credential));
    }

    private boolean admitsFailedLook(String path) {
        return reserve.admits(ActKind.INSPECT, new Target(path, path, Set.of()), List.of(), false);
    }
}
