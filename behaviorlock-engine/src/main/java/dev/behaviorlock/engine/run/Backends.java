package dev.behaviorlock.engine.run;

import dev.behaviorlock.api.CancelledException;
import dev.behaviorlock.api.isolation.Availability;
import dev.behaviorlock.api.isolation.IsolatedRunner;
import dev.behaviorlock.api.isolation.IsolationUnavailableException;
import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.engine.Policy;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses one backend: the explicit one, or else the usable one of the highest priority. */
final class Backends {
    private static final String IMAGE_BACKEND = "docker";
    private static final int TRACE_DIALECT = 1;

    private final Policy policy;
    private final Supplier<List<IsolatedRunner>> providers;
    private final Map<String, Availability> probes = new HashMap<>();
    private @Nullable List<IsolatedRunner> candidates;
    private @Nullable Selected selected;
    private volatile @Nullable Toolchain expected;

    /** A backend whose probe has passed. */
    record Selected(IsolatedRunner runner, Toolchain toolchain) {}

    Backends(Policy policy, Supplier<List<IsolatedRunner>> providers) {
        this.policy = policy;
        this.providers = providers;
    }

    /** Returns the choice for another policy. Probes are kept if it asks for the same backend. */
    Backends under(Policy other) {
        return other.backend().equals(policy.backend())
                        && other.runnerImage().equals(policy.runnerImage())
                        && other.backendOptions().equals(policy.backendOptions())
                ? this
                : new Backends(other, providers);
    }

    /** Looks in our own class loader too, since in a plugin the thread's loader is the host program's. */
    static List<IsolatedRunner> installed() {
        try {
            return Stream.of(
                            Backends.class.getClassLoader(),
                            Thread.currentThread().getContextClassLoader())
                    .filter(Backends::sharesOurApi)
                    .flatMap(loader -> ServiceLoader.load(IsolatedRunner.class, loader).stream())
                    .collect(Collectors.toMap(
                            ServiceLoader.Provider::type, provider -> provider, (first, same) -> first))
                    .values()
                    .stream()
                    .map(ServiceLoader.Provider::get)
                    .toList();
        } catch (ServiceConfigurationError e) {
            throw new IsolationUnavailableException(
                    "an isolation backend cannot be loaded: " + e.getMessage() + ". Repair or remove its jar.", e);
        }
    }

    /** A host program may have a copy of BehaviorLock of its own, whose backends implement another interface than ours. */
    private static boolean sharesOurApi(@Nullable ClassLoader loader) {
        try {
            return Class.forName(IsolatedRunner.class.getName(), false, loader) == IsolatedRunner.class;
        } catch (ClassNotFoundException e) {
            return false;
        }
    }

    synchronized Selected select() {
        if (selected != null) {
            return selected;
        }
        StringBuilder refusals = new StringBuilder();
        for (IsolatedRunner runner : candidates()) {
            Availability availability = probe(runner);
            if (availability.isUsable()) {
                selected = new Selected(runner, availability.toolchain().orElseThrow());
                expected = selected.toolchain();
                return selected;
            }
            refusals.append(
                    "\n  %s: %s\n    remedy: %s".formatted(runner.id(), availability.cause(), availability.remedy()));
        }
        throw new IsolationUnavailableException("no isolation backend is usable, so nothing was run."
                + (refusals.isEmpty() ? " None is installed: add behaviorlock-isolation-bwrap or -docker." : refusals));
    }

    Toolchain expectedToolchain() {
        Toolchain known = expected;
        return known != null ? known : guessToolchain();
    }

    private synchronized Toolchain guessToolchain() {
        if (expected == null) {
            expected = candidates().stream()
                    .findFirst()
                    .flatMap(IsolatedRunner::toolchain)
                    .orElseGet(() -> select().toolchain());
        }
        return expected;
    }

    synchronized List<Availability> probeAll() {
        return candidates().stream().map(this::probe).toList();
    }

    private Availability probe(IsolatedRunner runner) {
        Availability availability = probes.get(runner.id());
        if (availability == null) {
            availability = inOurDialect(runner.probe());
            // An interrupted probe says nothing about the host, so it is neither kept nor a reason to try the next.
            if (Thread.currentThread().isInterrupted()) {
                throw new CancelledException("interrupted while probing " + runner.id());
            }
            probes.put(runner.id(), availability);
        }
        return availability;
    }

    /** A trace in another dialect would be misread, and what is misread on both sides is no change. */
    private static Availability inOurDialect(Availability probed) {
        int dialect = probed.toolchain().isPresent() ? probed.toolchain().get().traceDialect() : TRACE_DIALECT;
        return dialect == TRACE_DIALECT
                ? probed
                : Availability.unusable(
                        probed.backend(),
                        "it writes traces in dialect " + dialect + ", and this release reads dialect " + TRACE_DIALECT,
                        "use releases of the backend and of BehaviorLock that belong together");
    }

    private List<IsolatedRunner> candidates() {
        if (candidates == null) {
            Map<String, IsolatedRunner> byId = byId(providers.get());
            Optional<String> explicit =
                    policy.backend().or(() -> policy.runnerImage().map(image -> IMAGE_BACKEND));
            candidates = explicit.isPresent()
                    ? List.of(configured(byId, explicit.get()))
                    : byId.values().stream()
                            .filter(runner -> !runner.isChosenOnlyByName())
                            .sorted(Comparator.comparingInt(IsolatedRunner::priority)
                                    .reversed())
                            .toList();
        }
        return candidates;
    }

    private IsolatedRunner configured(Map<String, IsolatedRunner> byId, String id) {
        IsolatedRunner runner = byId.get(id);
        if (runner == null) {
            throw new IsolationUnavailableException("there is no backend '" + id
                    + "', so nothing was run. Choose one of: " + String.join(", ", byId.keySet()));
        }
        Map<String, String> options = new TreeMap<>(policy.backendOptions());
        policy.runnerImage().ifPresent(image -> options.put("image", image));
        return options.isEmpty() ? runner : runner.configure(options);
    }

    private static Map<String, IsolatedRunner> byId(List<IsolatedRunner> runners) {
        Map<String, IsolatedRunner> byId = new TreeMap<>();
        for (IsolatedRunner runner : runners) {
            IsolatedRunner other = byId.put(runner.id(), runner);
            if (other != null) {
                throw new IsolationUnavailableException("two backends have the id '%s': %s and %s. Remove one of them."
                        .formatted(
                                runner.id(),
                                other.getClass().getName(),
                                runner.getClass().getName()));
            }
        }
        return byId;
    }
}
