package dev.behaviorlock.npm.resolve;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.FailureReason;
import dev.behaviorlock.common.concurrent.Futures;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.common.json.JsonException;
import dev.behaviorlock.npm.config.NpmConfig;
import dev.behaviorlock.npm.manifest.Values;
import dev.behaviorlock.npm.registry.Packument;
import dev.behaviorlock.npm.registry.Registry;
import dev.behaviorlock.npm.registry.RegistryException;
import dev.behaviorlock.npm.registry.Release;
import dev.behaviorlock.npm.tarball.Integrity;
import dev.behaviorlock.npm.tarball.TarWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The registry as one resolution sees it: each list is read once, and npm gets only redacted copies. */
final class Catalog {
    /** The subject is offered under this name, so that a local or unlisted one resolves like any other. */
    static final String SUBJECT = "behaviorlock-resolution-subject";

    private static final int MAX_NAMES = 10_000;

    private final Registry registry;
    private final NpmConfig config;
    private final Release subject;
    private final Map<String, Map<String, String>> added;
    private final Function<Release, byte[]> shrinkwraps;
    private final Map<String, Future<Packument>> packuments = new ConcurrentHashMap<>();
    private final Map<String, Map<String, String>> pinnedOutside = new ConcurrentHashMap<>();
    private final Set<String> absent = ConcurrentHashMap.newKeySet();

    Catalog(
            Registry registry,
            NpmConfig config,
            Release subject,
            Map<String, Map<String, String>> added,
            Function<Release, byte[]> shrinkwraps) {
        this.added = added;
        this.registry = registry;
        this.config = config;
        this.subject = subject;
        this.shrinkwraps = shrinkwraps;
    }

    /** Starts on the lists that npm is sure to ask for, while it is still starting. */
    void prefetch() {
        for (String name : Redaction.resolvableNames(subject)) {
            var unused = start(name);
        }
    }

    /** Returns a release as the registry lists it, or null. */
    @Nullable
    Release release(String name, String version) {
        if (name.equals(SUBJECT)) {
            return subject;
        }
        Packument packument = packument(name);
        return packument == null ? null : packument.release(version);
    }

    /** Returns what a release's npm-shrinkwrap.json takes from outside the registry. */
    Map<String, String> pinnedOutside(Release release) {
        return pinnedOutside.getOrDefault(release.label(), Map.of());
    }

    /** Returns the redacted list of a name, or null when the registry does not have it. */
    byte @Nullable [] list(String name, boolean withTimes) {
        Packument packument = name.equals(SUBJECT)
                ? new Packument(name, Map.of("versions", Map.of(subject.version(), subject.fields())))
                : packument(name);
        if (packument == null) {
            return null;
        }
        Map<String, Object> versions = new LinkedHashMap<>();
        for (Map.Entry<String, Object> entry : packument.releases().entrySet()) {
            Map<String, Object> fields = Values.object(entry.getValue());
            Map<String, Object> redacted = redact(name, entry.getKey(), fields);
            redacted.put("_hasShrinkwrap", Values.isTrue(fields.get("_hasShrinkwrap")));
            redacted.put("dist", Map.of("tarball", Relay.ADDRESS + name + Relay.STAND_IN + entry.getKey() + ".tgz"));
            versions.put(entry.getKey(), redacted);
        }
        Map<String, Object> source = packument.document();
        if (withTimes
                && !name.equals(SUBJECT)
                && Values.object(source.get("time")).isEmpty()) {
            // npm would quietly take the newest version, and the result would be cached as pinned.
            throw new BehaviorLockException("the registry does not say when the versions of " + name
                    + " were published, so the resolution cannot be pinned; leave out --before");
        }
        return Json.writeLine(Map.of(
                "name",
                name,
                "versions",
                versions,
                "dist-tags",
                Values.object(source.get("dist-tags")),
                "time",
                withTimes ? Values.object(source.get("time")) : Map.of()));
    }

    /**
     * Returns a tarball with nothing but a release's redacted manifest and shrinkwrap, or null. npm opens the tarball
     * of a package that pins its dependencies, and the pins decide which code is installed.
     */
    byte @Nullable [] standIn(String name, String version) {
        Release release = release(name, version);
        if (release == null || !Values.isTrue(release.fields().get("_hasShrinkwrap"))) {
            return null;
        }
        Map<String, Object> manifest = redact(name, version, release.fields());
        Map<String, byte[]> files = new TreeMap<>(Map.of("package.json", Json.writeLine(manifest)));
        byte[] shrinkwrap = shrinkwraps.apply(release);
        if (shrinkwrap.length > 0) {
            Map<String, Object> packages = redactPins(release, pins(release, shrinkwrap));
            packages.put("", manifest);
            files.put("npm-shrinkwrap.json", Json.writeLine(Map.of("lockfileVersion", 3, "packages", packages)));
        }
        return TarWriter.archive(files);
    }

    /** Returns the names of which the registry said that it does not have them. */
    List<String> absent() {
        return List.copyOf(absent);
    }

    /** Returns what is resolved for a release's bundled packages. */
    Map<String, String> added(Release release) {
        return added.getOrDefault(release.label(), Map.of());
    }

    private Map<String, Object> redact(String name, String version, Map<String, Object> fields) {
        return Redaction.of(
                name, version, fields, added(name.equals(SUBJECT) ? subject : new Release(name, version, fields)));
    }

    private static List<Shrinkwrap.Pin> pins(Release owner, byte[] shrinkwrap) {
        try {
            return Shrinkwrap.pins(Values.parse(shrinkwrap, "npm-shrinkwrap.json"));
        } catch (JsonException e) {
            throw new BehaviorLockException(
                    FailureReason.BAD_PACKAGE,
                    "the dependencies of " + owner.label() + " are unknown, because its shrinkwrap is unreadable ("
                            + e.getMessage() + "); tell its maintainer",
                    e);
        }
    }

    private Map<String, Object> redactPins(Release owner, List<Shrinkwrap.Pin> pins) {
        for (Shrinkwrap.Pin pin : pins) {
            if (pin.isWellFormed()) {
                var unused = start(pin.name());
            }
        }
        Map<String, Object> packages = new TreeMap<>();
        Map<String, String> outside = new TreeMap<>();
        for (Shrinkwrap.Pin pin : pins) {
            Release release = pin.isWellFormed() ? release(pin.name(), pin.version()) : null;
            if (release != null && isFromRegistry(pin, release)) {
                packages.put(pin.location(), redact(pin.name(), pin.version(), release.fields()));
            } else {
                outside.put(pin.name(), pin.source().isEmpty() ? pin.version() : pin.source());
            }
        }
        pinnedOutside.put(owner.label(), outside);
        return packages;
    }

    /** Any mirror's address will do when the digest is the registry's own. */
    private boolean isFromRegistry(Shrinkwrap.Pin pin, Release release) {
        Integrity pinned = Integrity.parse(pin.integrity());
        Integrity listed = release.integrity();
        return pin.source().isEmpty()
                || (pinned != null && listed != null && listed.matches(pinned))
                || (pin.source().endsWith("/" + Registry.usualTarballPath(pin.name(), pin.version()))
                        && !pin.source().contains("?")
                        && !pin.source().contains("#")
                        && config.isRegistryAddress(pin.name(), pin.source()));
    }

    private @Nullable Packument packument(String name) {
        try {
            return Futures.await(start(name));
        } catch (RegistryException e) {
            if (e.isNotFound()) {
                absent.add(name);
                return null;
            }
            throw e;
        }
    }

    private Future<Packument> start(String name) {
        if (packuments.size() >= MAX_NAMES) {
            throw new BehaviorLockException(
                    FailureReason.UNRESOLVABLE,
                    subject.label() + " needs more than " + MAX_NAMES
                            + " packages, which is more than can be observed");
        }
        return packuments.computeIfAbsent(name, registry::packument);
    }
}
