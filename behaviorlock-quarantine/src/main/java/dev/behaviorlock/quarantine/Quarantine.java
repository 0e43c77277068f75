package dev.behaviorlock.quarantine;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.CancelledException;
import dev.behaviorlock.api.FailureReason;
import dev.behaviorlock.api.isolation.IsolatedRunner;
import dev.behaviorlock.api.isolation.Limits;
import dev.behaviorlock.common.files.LocalPaths;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.engine.ProgressListener;
import dev.behaviorlock.engine.run.CallProgress;
import dev.behaviorlock.engine.run.Engine;
import dev.behaviorlock.git.GitRepository;
import dev.behaviorlock.quarantine.builtin.BuiltIn;
import dev.behaviorlock.quarantine.file.UntrustedFile;
import dev.behaviorlock.quarantine.operation.Operation;
import dev.behaviorlock.quarantine.operation.OperationException;
import dev.behaviorlock.quarantine.operation.Outcome;
import dev.behaviorlock.quarantine.operation.Reason;
import dev.behaviorlock.quarantine.source.StagedTree;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs allow-listed operations on untrusted input. There is no way to pass a command. It is thread-safe. */
public final class Quarantine {
    private final SortedMap<String, Operation> operations;
    private final Engine engine;
    private final ProgressListener listener;
    private final AtomicLong calls = new AtomicLong();

    private Quarantine(Builder builder) {
        this.operations = Collections.unmodifiableSortedMap(new TreeMap<>(builder.operations));
        this.engine =
                new Engine(builder.policy.toBuilder().sinkhole(false).build(), builder.runners, builder.maxSandboxes);
        this.listener = builder.listener;
    }

    /** Returns a builder with the standard policy and the built-in operations. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns the operations, sorted by id. */
    public List<Operation> operations() {
        return List.copyOf(operations.values());
    }

    /**
     * Runs an operation and keeps no file. Input that is refused, and a host without isolation, give a blocked result.
     *
     * @throws CancelledException if the thread is interrupted
     */
    public Result run(Request request) {
        return run(request, Optional.empty());
    }

    /**
     * Runs an operation, and writes the result whatever its status, with its artifacts beside it as {@code OUTPUT.NAME}.
     * All have mode 0600.
     *
     * @throws BehaviorLockException if the output cannot be written
     * @throws CancelledException if the thread is interrupted
     */
    public Result run(Request request, Path output) {
        ResultFiles files = new ResultFiles(LocalPaths.require(output));
        files.requireWritable(request);
        return run(request, Optional.of(files));
    }

    private Result run(Request request, Optional<ResultFiles> files) {
        Stream.of(request.repository(), request.checkout(), request.directory(), request.file(), request.patch())
                .flatMap(Optional::stream)
                .forEach(LocalPaths::require);
        return CallProgress.run(
                "operation-" + calls.incrementAndGet(), listener, progress -> run(request, files, progress));
    }

    private Result run(Request request, Optional<ResultFiles> files, ProgressListener progress) {
        PendingResult pending = new PendingResult();
        pending.stored.operation(request.operation());
        try (Workspace workspace = Workspace.create()) {
            try {
                perform(request, workspace, pending, progress);
            } catch (CancelledException e) {
                throw e;
            } catch (BehaviorLockException e) {
                pending.reasons.add(FailureReasons.of(e));
            } catch (IOException e) {
                pending.reasons.add(Reason.blocked("source-missing", "cannot resolve the repository's path: " + e));
            }
            if (Thread.currentThread().isInterrupted()) {
                throw new CancelledException("interrupted; no result was written");
            }
            Result result = pending.finish();
            files.ifPresent(output -> output.write(pending, result, Engine.store()));
            return result;
        } catch (IOException e) {
            throw new BehaviorLockException(
                    FailureReason.HOST_FAILURE,
                    "cannot use the temporary directory: " + e + "; check java.io.tmpdir",
                    e);
        }
    }

    private void perform(Request request, Workspace workspace, PendingResult pending, ProgressListener progress)
            throws IOException {
        Operation operation = operations.get(request.operation());
        if (operation == null) {
            throw OperationException.blocked(
                    "unknown-operation",
                    "'" + request.operation() + "' is no operation; use one of "
                            + String.join(", ", operations.keySet()));
        }
        RequestCheck.check(request, operation);
        Limits limits = operation.limits().cappedBy(engine.policy().limits());
        String fileAccess = UntrustedFile.implementation();
        pending.stored
                .options(request.options())
                .bounds(operation.bounds())
                .limits(limits)
                .network("none")
                .fileAccess(fileAccess);
        Optional<Path> location = request.repository().or(request::checkout);
        try (GitRepository repository = location.map(GitRepository::open).orElse(null)) {
            if (location.isPresent()) {
                pending.stored.repository(request.repositoryName()
                        .orElse(location.get().toRealPath().toString()));
            }
            ExactInput input = ExactInput.read(request, repository, operation, pending);
            StagedTree patched =
                    OperationRun.stage(OperationRun.PATCHED, input.patched(), operation, workspace, pending);
            Outcome outcome = operation.run(
                    new OperationRun(engine, progress, operation, request, limits, input, patched, workspace, pending));
            pending.stored.summary(outcome.summary()).details(outcome.details());
            pending.reasons.addAll(outcome.reasons());
        }
    }

    /** Builds a {@link Quarantine}. */
    public static final class Builder {
        private static final Pattern ID = Pattern.compile("[a-z][a-z0-9-]*/v[1-9][0-9]*");

        private final Map<String, Operation> operations = new HashMap<>();
        private Policy policy = Policy.standard();
        private ProgressListener listener = message -> {};
        private @Nullable List<IsolatedRunner> runners;
        private int maxSandboxes = Integer.MAX_VALUE;

        private Builder() {
            BuiltIn.operations().forEach(this::register);
        }

        /** Sets the backend, rules, waivers and threshold. Its limits can lower an operation's; its sinkhole is unused. */
        public Builder policy(Policy policy) {
            this.policy = policy;
            return this;
        }

        /** Sets who hears of progress. */
        public Builder listener(ProgressListener listener) {
            this.listener = listener;
            return this;
        }

        /** Sets the backends to choose from, instead of those that {@link java.util.ServiceLoader} finds. */
        public Builder runners(List<? extends IsolatedRunner> runners) {
            this.runners = List.copyOf(runners);
            return this;
        }

        /** Sets how many sandboxes may run at once, over all calls. The others wait in order. By default there is no cap. */
        public Builder maxSandboxes(int count) {
            this.maxSandboxes = count;
            return this;
        }

        /**
         * Allows a further operation.
         *
         * @throws IllegalArgumentException if its id is not {@code name/vN}, or is taken
         */
        public Builder register(Operation operation) {
            if (!ID.matcher(operation.id()).matches() || operations.putIfAbsent(operation.id(), operation) != null) {
                throw new IllegalArgumentException("'" + operation.id() + "' is taken, or does not match " + ID);
            }
            return this;
        }

        /** Returns the instance, which starts nothing until it is used. */
        public Quarantine build() {
            return new Quarantine(this);
        }
    }
}
