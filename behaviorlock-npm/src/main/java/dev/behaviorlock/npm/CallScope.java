package dev.behaviorlock.npm;

import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.common.files.RegularFiles;
import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.engine.ProgressEvent;
import dev.behaviorlock.engine.ProgressListener;
import dev.behaviorlock.engine.cache.CacheLease;
import dev.behaviorlock.engine.run.CallProgress;
import dev.behaviorlock.engine.run.Deadline;
import dev.behaviorlock.engine.run.Engine;
import dev.behaviorlock.npm.observe.PackageSession;
import dev.behaviorlock.npm.observe.Settings;
import dev.behaviorlock.npm.review.ProjectFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What the calls of one {@link BehaviorLock}, or of one of its views, run within: settings, an engine and a session.
 *
 * @param project the directory whose {@code .npmrc} is trusted
 * @param name what the events of a call are named, in place of its kind and number
 * @param stop the caller's signal to end a call with what it has
 */
record CallScope(
        Settings settings,
        Engine engine,
        @Nullable Path project,
        SharedSession shared,
        @Nullable String name,
        @Nullable CompletionStage<?> stop) {
    private static final long MAX_NPMRC_BYTES = 1 << 20;

    static CallScope of(Settings settings, Engine engine, @Nullable Path project) {
        return new CallScope(settings, engine, project, new SharedSession(), null, null);
    }

    CallScope with(Settings other, @Nullable String name, @Nullable CompletionStage<?> stop) {
        return new CallScope(other, engine.under(other.policy()), project, shared, name, stop);
    }

    CallScope under(Policy policy) {
        return with(settings.forCall(policy, settings.listener(), settings.renew()), name, stop);
    }

    /** Starts the clock of the policy's budget. */
    Deadline deadline() {
        return Deadline.start(settings.policy().budget(), stop);
    }

    /** Runs one call, with settings whose listener names it. */
    <T> T call(String kind, Function<Settings, T> work) {
        long number = shared.begin();
        return CallProgress.run(
                name != null ? name : kind + "-" + number,
                settings.listener(),
                listener -> work.apply(settings.telling(listener)));
    }

    /** Runs a call during which pruning spares what it uses of the cache. */
    <T> T leasing(String kind, Function<Settings, T> work) {
        return call(kind, own -> {
            CacheLease lease = CacheLease.take(own.cache());
            try (lease) {
                return work.apply(own);
            }
        });
    }

    /** Runs a call in the shared session. One that wants fresh metadata cannot share requests that began before it. */
    <T> T inSession(String kind, Function<PackageSession, T> work) {
        return leasing(kind, own -> {
            try (PackageSession fresh = own.renew() ? openSession(own.listener()) : null) {
                return work.apply(
                        fresh != null
                                ? fresh
                                : shared.get(() -> openSession(own.listener())).forCall(own, engine));
            }
        });
    }

    Report untilDeadline(String kind, Function<PackageSession, Report> work) {
        Engine timed = engine.until(deadline());
        return inSession(kind, session -> work.apply(session.forCall(session.settings(), timed)));
    }

    /** Runs a call in a session of its own. A project has its own registries, and too many downloads for a sentence about each. */
    <T> T inProject(String kind, ProjectFiles trusted, Function<PackageSession, T> work) {
        return leasing(kind, own -> {
            ProgressListener quiet = ProgressListener.ofEvents(event -> own.listener()
                    .event(
                            event.kind() == ProgressEvent.Kind.DOWNLOADING
                                    ? event.toBuilder().message("").build()
                                    : event));
            Map<String, String> ofManager = trusted.managerSettings(own.home(), own.environment());
            try (PackageSession session = PackageSession.open(own.telling(quiet), engine, trusted.npmrc(), ofManager)) {
                return work.apply(session);
            }
        });
    }

    PackageSession openSession(ProgressListener listener) {
        Path file = project == null ? null : project.resolve(".npmrc");
        byte[] npmrc = file != null && Files.exists(file) ? RegularFiles.read(file, MAX_NPMRC_BYTES) : null;
        return PackageSession.open(settings.telling(listener), engine, npmrc, Map.of());
    }
}
