package dev.behaviorlock.api.isolation;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CapabilitiesTest {
    private static final Authorization AUTHORIZED = Authorization.because("a test");

    private static final Path DEVICE = Path.of("/dev/null");

    @TempDir
    Path directory;

    private static void assertRejected(String because, Executable attempt) {
        String message = assertThrows(IllegalArgumentException.class, attempt).getMessage();
        assertTrue(message.contains(because), message);
    }

    private Path made(String name) throws IOException {
        return Files.createDirectories(directory.resolve(name));
    }

    @Test
    void everyProfileStartsWithNoAuthority() {
        for (Capabilities.Builder builder : List.of(
                Capabilities.restricted(), Capabilities.application(), Capabilities.administrative(AUTHORIZED))) {
            Capabilities none = builder.build();
            assertEquals(Set.of(), none.features());
            assertEquals(
                    List.of(List.of(), Set.of(), false),
                    List.of(none.scratch(), none.variables(), none.processCreation()));
        }
    }

    @Test
    void eachOptionalGrantIsAFeature() throws IOException {
        Path socket = directory.resolve("s");
        try (ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
            server.bind(UnixDomainSocketAddress.of(socket));
        }
        Capabilities all = Capabilities.administrative(AUTHORIZED)
                .scratch("/work")
                .variable("A")
                .destination(Destination.tcp("a.invalid", 80))
                .processCreation()
                .device(DEVICE, "/dev/a")
                .unixSocket(socket, "/run/a")
                .readOnlyRoot(made("r"), "/r")
                .writableRoot(made("w"), "/w")
                .build();
        assertEquals(
                Set.of(
                        Feature.READ_ONLY_ROOTS,
                        Feature.WRITABLE_ROOTS,
                        Feature.GATEWAY,
                        Feature.DEVICES,
                        Feature.UNIX_SOCKETS),
                all.features());
    }

    @Test
    void restrictedReachesNothingOfTheHost() throws IOException {
        Path root = made("root");
        for (Capabilities.Builder builder : List.of(
                Capabilities.restricted().destination(Destination.tcp("a.invalid", 80)),
                Capabilities.restricted().writableRoot(root, "/data"),
                Capabilities.restricted().unixSocket(DEVICE, "/data"))) {
            assertRejected("needs the application profile", builder::build);
        }
    }

    @Test
    void onlyAdministrativeGivesDevicesTheWholeHostOrAHome() {
        assertRejected("administrative", Capabilities.application().device(DEVICE, "/dev/a")::build);
        Path above = Path.of(System.getProperty("user.home")).getParent();
        for (Path root :
                List.of(directory.getRoot(), above != null && Files.exists(above) ? above : directory.getRoot())) {
            assertRejected("administrative", Capabilities.application().readOnlyRoot(root, "/data")::build);
            assertEquals(
                    1,
                    Capabilities.administrative(AUTHORIZED)
                            .readOnlyRoot(root, "/data")
                            .build()
                            .readOnlyRoots()
                            .size());
        }
        assertThrows(IllegalArgumentException.class, () -> Authorization.because(" "));
    }

    @Test
    void aLinkDoesNotDisguiseTheWholeHost() throws IOException {
        Path link = Files.createSymbolicLink(directory.resolve("link"), directory.getRoot());
        assertRejected("administrative", Capabilities.restricted().readOnlyRoot(link, "/data")::build);
    }

    @Test
    void aDirectoryDoesNotPassAsASocket() {
        assertRejected("is not a socket", () -> Capabilities.application().unixSocket(made("all"), "/data"));
        assertRejected(
                "is not a device", () -> Capabilities.administrative(AUTHORIZED).device(made("all"), "/data"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "work", "/work/", "//work", "/work/../etc", "/work/.", "/a\0"})
    void aSandboxPathMustBeInNormalForm(String path) {
        assertRejected("normal form", () -> Capabilities.restricted().scratch(path));
    }

    @Test
    void aRootStaysBoundToTheObjectThatWasGranted() throws IOException {
        Path granted = made("granted");
        Path link = Files.createSymbolicLink(directory.resolve("link"), granted);
        HostObject root = Capabilities.restricted()
                .readOnlyRoot(link, "/data")
                .build()
                .readOnlyRoots()
                .get(0);
        Files.delete(link);
        Files.createSymbolicLink(link, made("other"));
        assertTrue(root.isAt(root.realPath()));
        assertFalse(root.isAt(link));
        Files.move(granted, directory.resolve("moved"));
        assertFalse(root.isAt(made("granted")));
    }

    @Test
    void aChildMayHaveLess() throws IOException {
        Capabilities parent = Capabilities.application()
                .writableRoot(made("root"), "/data")
                .destination(Destination.tcp(Destination.ANY_HOST, 443))
                .processCreation()
                .build();
        Capabilities child = parent.narrow(Capabilities.application()
                .readOnlyRoot(made("root/part"), "/part")
                .destination(Destination.tcp("A.invalid", 443))
                .limits(Limits.builder().processes(1).build()));
        assertEquals(Set.of(Feature.READ_ONLY_ROOTS, Feature.GATEWAY), child.features());
    }

    @Test
    void aChildNeverHasMore() throws IOException {
        Path root = made("root");
        Path escape = Files.createSymbolicLink(root.resolve("escape"), made("root-beside"));
        Capabilities parent = Capabilities.application()
                .readOnlyRoot(root, "/data")
                .destination(Destination.tcp("a.invalid", 443))
                .build();
        for (Capabilities.Builder wider : List.of(
                Capabilities.administrative(AUTHORIZED),
                Capabilities.application().writableRoot(root, "/data"),
                Capabilities.application().readOnlyRoot(directory, "/data"),
                Capabilities.application().readOnlyRoot(escape, "/data"),
                Capabilities.application().destination(Destination.tcp("a.invalid", Destination.ANY_PORT)),
                Capabilities.application().destination(Destination.tcp(Destination.ANY_HOST, 443)),
                Capabilities.application().destination(Destination.udp("a.invalid", 443)),
                Capabilities.application().scratch("/work"),
                Capabilities.application().variable("A"),
                Capabilities.application().processCreation())) {
            assertRejected("cannot widen", () -> parent.narrow(wider));
        }
    }

    @Test
    void aChildNeverHasAHigherLimit() {
        Capabilities parent = Capabilities.restricted().build();
        List<UnaryOperator<Limits.Builder>> raises = List.of(
                limits -> limits.wallTime(Duration.ofDays(1)),
                limits -> limits.cpuTime(Duration.ofDays(1)),
                limits -> limits.memoryBytes(Long.MAX_VALUE),
                limits -> limits.processes(Integer.MAX_VALUE),
                limits -> limits.descriptors(Integer.MAX_VALUE),
                limits -> limits.fileBytes(Long.MAX_VALUE),
                limits -> limits.diskBytes(Long.MAX_VALUE),
                limits -> limits.outputBytes(Long.MAX_VALUE),
                limits -> limits.traceBytes(Long.MAX_VALUE));
        for (UnaryOperator<Limits.Builder> raise : raises) {
            Limits higher = raise.apply(Limits.builder()).build();
            assertRejected(
                    "limits", () -> parent.narrow(Capabilities.restricted().limits(higher)));
        }
    }

    @Test
    void revokingReachesDescendantsOnceAndNeverAParent() {
        Capabilities parent = Capabilities.restricted().build();
        Capabilities child = parent.narrow(Capabilities.restricted());
        Capabilities grandchild = child.narrow(Capabilities.restricted());
        List<String> told = new ArrayList<>();
        parent.onRevoke(() -> told.add("parent"));
        grandchild.onRevoke(() -> told.add("grandchild"));
        grandchild.onRevoke(() -> told.add("removed")).run();

        child.revoke();
        assertEquals(List.of(false, true), List.of(parent.isRevoked(), grandchild.isRevoked()));
        parent.revoke();
        child.narrow(Capabilities.restricted()).onRevoke(() -> told.add("late"));
        assertEquals(List.of("grandchild", "parent", "late"), told);
    }

    @Test
    void aFailingListenerKeepsNoRunAlive() {
        Capabilities capabilities = Capabilities.restricted().build();
        List<Integer> told = new ArrayList<>();
        for (int i = 0; i < 3; i++) {
            capabilities.onRevoke(() -> {
                told.add(0);
                throw new IllegalStateException();
            });
        }
        assertThrows(IllegalStateException.class, capabilities::revoke);
        assertEquals(3, told.size());
    }
}
