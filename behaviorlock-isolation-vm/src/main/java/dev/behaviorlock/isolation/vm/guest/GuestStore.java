package dev.behaviorlock.isolation.vm.guest;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.isolation.IsolationException;
import dev.behaviorlock.api.isolation.RequestRefusedException;
import dev.behaviorlock.common.files.Directories;
import dev.behaviorlock.common.files.FileNames;
import dev.behaviorlock.common.files.WriteLock;
import dev.behaviorlock.isolation.support.Architecture;
import dev.behaviorlock.isolation.support.SetupException;
import dev.behaviorlock.isolation.support.Workers;
import dev.behaviorlock.isolation.support.image.HostImage;
import dev.behaviorlock.isolation.support.image.HostTools;
import dev.behaviorlock.isolation.support.image.Layer;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A user's guests, each in a directory of its name. */
public final class GuestStore {
    public static final String DEFAULT = "default";
    public static final String MINIMAL = "minimal";

    private final @Nullable String chosen;

    /** Uses this directory, or else {@code behaviorlock/guests} among the user's data. */
    public GuestStore(@Nullable String directory) {
        if (directory != null && !directory.startsWith("/")) {
            throw new RequestRefusedException("the option directory must be an absolute path");
        }
        this.chosen = directory;
    }

    /** Returns the name if a guest can have it. It is never a path, so a policy cannot bring a guest of its own. */
    public static String checkedName(String name) {
        if (!name.matches("\\w[\\w.-]{0,99}")) {
            throw new RequestRefusedException(
                    "'" + name + "' is no guest's name: use letters, digits, dots and dashes");
        }
        return name;
    }

    /** Refuses a system for which no guest can be made. */
    public static void requireSupportedHost() {
        String system = System.getProperty("os.name");
        String processor = System.getProperty("os.arch");
        if (!system.equals("Linux") || !Architecture.named(processor).equals(Optional.of(Architecture.X86_64))) {
            throw new SetupException(
                    "the vm backend needs Linux on x86_64, and this is " + system + " on " + processor,
                    "use another backend, on a machine that can be thrown away");
        }
    }

    private Path directory(String name) {
        if (chosen != null) {
            return Path.of(chosen, checkedName(name));
        }
        String home = System.getenv().getOrDefault("HOME", System.getProperty("user.home"));
        String data = System.getenv().getOrDefault("XDG_DATA_HOME", "");
        return Path.of(data.startsWith("/") ? data : home + "/.local/share", "behaviorlock/guests", checkedName(name));
    }

    /** Returns a guest whose files are as they were built. */
    public Guest open(String name) {
        Path directory = directory(name);
        String remedy = "run: behaviorlock runner build --backend vm"
                + (name.equals(DEFAULT) ? "" : name.equals(MINIMAL) ? " --minimal" : " --runner " + name)
                + (chosen == null ? "" : " --backend-option directory=" + chosen);
        if (!Files.exists(directory.resolve(Guest.MANIFEST))) {
            throw new SetupException("there is no guest in " + directory, remedy);
        }
        try {
            return Guest.read(directory);
        } catch (IOException | BehaviorLockException e) {
            throw new SetupException("the guest in " + directory + " cannot be used: " + e.getMessage(), remedy);
        }
    }

    /**
     * Builds a guest from this host's files, and returns its image's id. The same files give the same id. An earlier
     * guest of that name stays until the new one is whole.
     *
     * @param kernelPackages the kernel's Debian packages; without any, apt downloads the distribution's
     */
    @SuppressWarnings("try") // The lock only has to be held.
    public String build(String name, boolean tools, boolean compilers, List<Path> kernelPackages)
            throws InterruptedException {
        requireSupportedHost();
        Path directory = directory(name);
        Stream.of("sqfstar", "depmod", "modprobe").forEach(tool -> HostTools.required(tool, BuildTools.PACKAGES));
        try {
            Files.createDirectories(directory);
            try (WriteLock lock = WriteLock.acquire(directory.resolve(Guest.MANIFEST))) {
                Guest guest = make(directory, new HostImage(tools, compilers), kernelPackages);
                guest.write(directory);
                removeFilesOfOthers(directory, guest);
                return guest.id();
            }
        } catch (IOException e) {
            Workers.checkInterrupt();
            throw new IsolationException("the guest cannot be built in " + directory + ": " + e, e);
        }
    }

    private static Guest make(Path directory, HostImage files, List<Path> kernelPackages)
            throws IOException, InterruptedException {
        Path work = directory.resolve(".building");
        // A build that was killed left one.
        Directories.tryDelete(work);
        try {
            KernelPackage kernel = new KernelPackage(Files.createDirectory(work), kernelPackages);
            Initramfs.write(kernel, work.resolve("initramfs"));
            writeImage(files.layer(), work);
            return new Guest(
                    kernel.release(),
                    GuestFile.adopt(kernel.image(), directory),
                    GuestFile.adopt(work.resolve("initramfs"), directory),
                    GuestFile.adopt(work.resolve("image"), directory),
                    files.searchPath(),
                    files.facts());
        } finally {
            Directories.tryDelete(work);
        }
    }

    private static void writeImage(Layer layer, Path work) throws IOException, InterruptedException {
        // sqfstar dates the root now, unless it has a latest time for everything.
        long latest = 0;
        for (Path source : layer.sources().values()) {
            latest = Math.max(latest, Files.getLastModifiedTime(source).to(TimeUnit.SECONDS));
        }
        Path archive = work.resolve("image.tar");
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(archive))) {
            layer.writeTo(out);
        }
        // Nothing is compressed, since the guest would pay for that in every run.
        String options = "-quiet -no-progress -noI -noD -noF -noX -no-fragments -no-duplicates -mem 128M -all-root";
        new BuildTools(work, Map.of("SOURCE_DATE_EPOCH", Long.toString(latest)))
                .run(archive, "sqfstar", (options + " image").split(" "));
    }

    private static void removeFilesOfOthers(Path directory, Guest guest) throws IOException {
        for (Path file : Directories.list(directory)) {
            if (FileNames.name(file).matches("\\p{XDigit}{64}")
                    && !guest.files().contains(file)) {
                Files.delete(file);
            }
        }
    }
}
