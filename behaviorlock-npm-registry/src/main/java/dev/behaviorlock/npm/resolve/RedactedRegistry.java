package dev.behaviorlock.npm.resolve;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.FailureReason;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.common.json.JsonException;
import dev.behaviorlock.npm.manifest.NpmJson;
import dev.behaviorlock.npm.registry.Packument;
import dev.behaviorlock.npm.registry.Registry;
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
final class RedactedRegistry {
    /** The subject is offered under this name, so that a local or unlisted one resolves like any other. */
    static final String SUBJECT = "behaviorlock-resolution-subject";

    private static final int MAX_NAMES = 10_000;

    private final Registry registry;

    private final Release subject;
    private final Map<String, Map<String, String>> added;
    private final Function<Release, byte[]> shrinkwraps;
    private final Map<String, Future<Packument>> packuments = new ConcurrentHashMap<>();
    private final Map<String, Map<String, String>> pinnedOutside = new ConcurrentHashMap<>();
    private final Set<String> absent = ConcurrentHashMap.newKeySet();

    RedactedRegistry(
            Registry registry,
            Release subject,
            Map<String, Map<String, String>> added,
            Function<Release, byte[]> shrinkwraps) {
        this.added = added;
        this.registry = registry;

        this.subject = subject;
        this.shrinkwraps = shrinkwraps;
    }

    /** Starts on lists that npm is sure to ask for. */
    void prefetch(List<String> names) {
        for (String name : names) {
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

    /** Returns a release with what this resolution has learned of it. */
    Resolution.Placed place(Release release, boolean optional) {
        return new Resolution.Placed(
                release, optional, pinnedOutside.getOrDefault(release.label(), Map.of()), added(release));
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
        packument.releases().forEach((version, fields) -> {
            Release release = new Release(name, version, NpmJson.object(fields));
            Map<String, Object> redacted = redact(name, release);
            redacted.put("_hasShrinkwrap", release.hasShrinkwrap());
            redacted.put("dist", Map.of("tarball", Relay.ADDRESS + name + Relay.STAND_IN + version + ".tgz"));
            versions.put(version, redacted);
        });
        Map<String, Object> times = withTimes ? NpmJson.object(packument.document(), "time") : Map.of();
        if (withTimes && !name.equals(SUBJECT) && times.isEmpty()) {
            // npm would quietly take the newest version, and the result would be cached as pinned.
            throw new BehaviorLockException("the registry does not say when the versions of " + name
                            + " were published, so the resolution cannot be pinned to a date.")
                    .onCommandLine("Leave out --before.");
        }
        Map<String, Object> tags = NpmJson.object(packument.document(), "dist-tags");
        return Json.writeLine(Map.of("name", name, "versions", versions, "dist-tags", tags, "time", times));
    }

    /**
     * Returns a tarball with nothing but a release's redacted manifest and shrinkwrap, or null. npm opens the tarball
     * of a package that pins its dependencies, and the pins decide which code is installed.
     */
    byte @Nullable [] standIn(String name, String version) {
        Release release = release(name, version);
        if (release == null || !release.hasShrinkwrap()) {
            return null;
        }
        Map<String, Object> manifest = redact(name, release);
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
    private Map<String, String> added(Release release) {
        return added.getOrDefault(release.label(), Map.of());
    }

    private Map<String, Object> redact(String name, Release release) {
        return Redaction.of(name, release.version(), release.fields(), added(name.equals(SUBJECT) ? subject : release));
    }

    private static List<Shrinkwrap.Pin> pins(Release owner, byte[] shrinkwrap) {
        try {
            return Shrinkwrap.pins(NpmJson.parse(shrinkwrap, "npm-shrinkwrap.json"));
        } catch (JsonException e) {
            throw new BehaviorLockException(
                    FailureReason.BAD_PACKAGE,
                    "the dependencies of " + owner.label() + " are unknown, because its shrinkwrap is unreadable ("
                            + e.getMessage() + "); tell its maintainer",
                    e);
        }
    }

    private Map<String, Object> redactPins(Release owner, List<Shrinkwrap.Pin> pins) {
        prefetch(pins.stream()
                .filter(Shrinkwrap.Pin::isWellFormed)
                .map(Shrinkwrap.Pin::name)
                .toList());
        Map<String, Object> packages = new TreeMap<>();
        Map<String, String> outside = new TreeMap<>();
        for (Shrinkwrap.Pin pin : pins) {
            Release release = pin.isWellFormed() ? release(pin.name(), pin.version()) : null;
            if (release != null && isFromRegistry(pin, release)) {
                packages.put(pin.location(), redact(pin.name(), release));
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
                        && registry.config().isRegistryAddress(pin.name(), pin.source()));
    }

    private @Nullable Packument packument(String name) {
        Packument packument = Registry.awaitIfKnown(start(name));
        if (packument == null) {
            absent.add(name);
        }
        return packument;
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
