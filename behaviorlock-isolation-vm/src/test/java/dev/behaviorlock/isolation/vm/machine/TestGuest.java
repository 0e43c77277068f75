package dev.behaviorlock.isolation.vm.machine;

import dev.behaviorlock.api.isolation.IsolatedRunner;
import dev.behaviorlock.isolation.support.SetupException;
import dev.behaviorlock.isolation.tck.machine.Prerequisites;
import dev.behaviorlock.isolation.vm.guest.Guest;
import dev.behaviorlock.isolation.vm.guest.GuestStore;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The minimal guest, in the build's directory, where a second JVM finds it too. */
final class TestGuest {
    static final Path DIRECTORY = Path.of("target/guests").toAbsolutePath();
    static final GuestStore STORE = new GuestStore(DIRECTORY.toString());

    /** Another QEMU to test than the system's, such as one outside /usr. */
    static final String QEMU = System.getenv("BEHAVIORLOCK_TEST_QEMU");

    private static boolean built;

    private TestGuest() {}

    /** Builds it once. Without the means the calling test is skipped, or in CI fails. */
    static synchronized Guest build() throws InterruptedException {
        try {
            if (!built) {
                STORE.build(GuestStore.MINIMAL, false, false, List.of());
                built = true;
            }
            return STORE.open(GuestStore.MINIMAL);
        } catch (SetupException e) {
            return Prerequisites.missing(e.getMessage());
        }
    }

    static IsolatedRunner runner() {
        return new VmRunner()
                .configure(QEMU == null ? Map.of() : Map.of("qemu", QEMU))
                .configure(Map.of(
                        "accel",
                        System.getenv().getOrDefault("BEHAVIORLOCK_TEST_ACCEL", "tcg"),
                        "directory",
                        DIRECTORY.toString(),
                        "image",
                        GuestStore.MINIMAL));
    }

    static List<ProcessHandle> machines(ProcessHandle jvm) {
        return jvm.descendants()
                .filter(process -> process.info().command().orElse("").contains("/qemu-system-"))
                .toList();
    }
}
