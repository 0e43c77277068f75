package dev.behaviorlock.isolation.support;

import dev.behaviorlock.api.isolation.Availability;
import dev.behaviorlock.api.isolation.Feature;
import dev.behaviorlock.api.isolation.IsolatedRunner;
import dev.behaviorlock.api.isolation.IsolationUnavailableException;
import dev.behaviorlock.api.isolation.RequestRefusedException;
import dev.behaviorlock.api.isolation.RunRequest;
import dev.behaviorlock.api.isolation.RunResult;
import dev.behaviorlock.api.isolation.Toolchain;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What the bundled backends do alike: they check their options, probe by running the {@link SelfTest}, and turn a
 * {@link SetupException} from any of the abstract methods into the answer that the SPI asks for.
 */
public abstract class SandboxBackend implements IsolatedRunner {
    private final String id;
    private final Set<Feature> offered;
    private final Map<String, String> options;
    private final Function<Map<String, String>, IsolatedRunner> withOptions;
    private volatile boolean probed;

    /**
     * Refuses an option that is not among the known ones.
     *
     * @param withOptions makes a new backend of this kind with exactly the given options
     */
    protected SandboxBackend(
            String id,
            Set<Feature> offered,
            Map<String, String> options,
            Function<Map<String, String>, IsolatedRunner> withOptions,
            String... known) {
        for (String name : options.keySet()) {
            if (!List.of(known).contains(name)) {
                throw new RequestRefusedException(
                        "the " + id + " backend has the options " + String.join(", ", known) + ", not " + name);
            }
        }
        this.id = id;
        this.offered = offered;
        this.options = options;
        this.withOptions = withOptions;
    }

    /** Returns the toolchain without starting a sandbox. */
    protected abstract Toolchain describe();

    /** Runs the {@link SelfTest}, and returns its result once {@link SelfTest#check} has passed it. */
    protected abstract RunResult selfTest() throws InterruptedException;

    /** Runs a request. Its report calls the guards tested if the backend was {@code probed}. */
    protected abstract RunResult execute(RunRequest request, boolean probed) throws InterruptedException;

    @Override
    public final String id() {
        return id;
    }

    @Override
    public final IsolatedRunner configure(Map<String, String> changes) {
        Map<String, String> merged = new HashMap<>(options);
        merged.putAll(changes);
        return changes.isEmpty() ? this : withOptions.apply(merged);
    }

    @Override
    public final Optional<Toolchain> toolchain() {
        try {
            return Optional.of(describe());
        } catch (SetupException e) {
            return Optional.empty();
        }
    }

    @Override
    public final Availability probe() {
        try {
            RunResult result = selfTest();
            probed = true;
            return Availability.usable(describe(), result.enforcement());
        } catch (SetupException e) {
            return Availability.unusable(id, e.problem(), e.remedy());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Availability.unusable(id, "the probe was interrupted", "try again");
        }
    }

    @Override
    public final RunResult run(RunRequest request) throws InterruptedException {
        request.requireOffered(id, offered);
        try {
            return execute(request, probed);
        } catch (SetupException e) {
            Workers.checkInterrupt();
            throw new IsolationUnavailableException(id + " cannot run here: " + e.getMessage(), e);
        }
    }

    /** Returns an option that must be an absolute path, or null if it was not given. */
    protected final @Nullable String pathOption(String name) {
        String path = options.get(name);
        if (path != null && (!path.startsWith("/") || path.indexOf(0) >= 0)) {
            throw new RequestRefusedException("for the " + id + " backend, '" + name + "' must be an absolute path");
        }
        return path;
    }

    /** Looks something up on first use and keeps it, so that nothing changes between a probe and its runs. */
    protected static <T> Supplier<T> once(Supplier<T> lookUp) {
        AtomicReference<@Nullable T> found = new AtomicReference<>();
        return () -> {
            synchronized (found) {
                found.set(Objects.requireNonNullElseGet(found.get(), lookUp));
                return Objects.requireNonNull(found.get());
            }
        };
    }
}
