package dev.behaviorlock.npm.registry;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.FailureReason;
import dev.behaviorlock.api.io.Sha256;
import dev.behaviorlock.api.report.Publication;
import dev.behaviorlock.common.concurrent.Futures;
import dev.behaviorlock.common.concurrent.SharedWork;
import dev.behaviorlock.common.json.JsonException;
import dev.behaviorlock.npm.artifact.ArtifactStore;
import dev.behaviorlock.npm.config.Addresses;
import dev.behaviorlock.npm.config.NpmConfig;
import dev.behaviorlock.npm.tarball.DownloadCache;
import dev.behaviorlock.npm.tarball.Integrity;
import dev.behaviorlock.npm.tarball.TarballStore;
import dev.behaviorlock.npm.tarball.TarballSummary;
import dev.behaviorlock.npm.tree.PackageNames;
import java.io.InputStream;
import java.net.URI;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Future;
import org.apache.commons.io.function.IOFunction;
import org.jspecify.annotations.Nullable;

/** The configured registries: their metadata, cached for some minutes, and their tarballs. It is thread-safe. */
public final class Registry implements AutoCloseable {
    /** How many requests of one kind are under way at once. */
    public static final int PARALLEL = 16;

    private static final String METADATA = "metadata-1";
    private static final String PUBLICATIONS = "publication-1";

    /** Stands for a version in the cache's key of a {@link ReleaseHistory}. */
    private static final String HISTORY = "(history)";

    private static final String STAMP = "cachedAt";

    private final NpmConfig config;
    private final DownloadCache cache;
    private final Freshness freshness;
    private final RegistryClient client;
    private final @Nullable StoreClient store;
    private final SharedWork<Packument> packuments = new SharedWork<>("metadata", PARALLEL);
    private final SharedWork<Release> releases = new SharedWork<>("release", PARALLEL);

    /** Few at once, since these answers are large and the tarballs are more pressing. */
    private final SharedWork<Publication> publications = new SharedWork<>("publication", 4);

    /** With a store, that is asked in place of every registry. */
    public Registry(NpmConfig config, DownloadCache cache, Freshness freshness, @Nullable ArtifactStore store) {
        this.config = config;
        this.cache = cache;
        this.freshness = freshness;
        this.client = new RegistryClient(config);
        this.store = store == null ? null : new StoreClient(store);
    }

    public NpmConfig config() {
        return config;
    }

    public DownloadCache cache() {
        return cache;
    }

    public Freshness freshness() {
        return freshness;
    }

    /** Identifies where metadata comes from, for the keys of what is made from it. */
    public String sources() {
        return store == null ? config.registries() : "store " + store.store().id();
    }

    /** Starts to get the releases of a valid name. It fails with a {@link RegistryException} for an unknown one. */
    public Future<Packument> packument(String name) {
        return packuments.start(name, () -> {
            Map<String, Object> cached = cached(name, "");
            return cached != null ? new Packument(name, cached) : fetchPackument(name);
        });
    }

    /** Starts to fill in what is unknown of an update. */
    public Future<Publication> publication(Publication asked) {
        return publications.start(asked.toString(), () -> findPublication(asked));
    }

    /** Waits for a list that was asked for, and returns null if the registry does not have that name. */
    public static @Nullable Packument awaitIfKnown(Future<Packument> asked) {
        try {
            return Futures.await(asked);
        } catch (RegistryException e) {
            if (e.isNotFound()) {
                return null;
            }
            throw e;
        }
    }

    /** Returns one release, asking for it alone where the registry allows that: a whole list can have many megabytes. */
    public Release release(String name, String version) {
        Map<String, Object> fields = cached(name, version);
        if (fields != null) {
            return new Release(name, version, fields);
        }
        return Futures.await(releases.start(name + "@" + version, () -> findRelease(name, version)));
    }

    /**
     * Downloads a tarball into the store.
     *
     * @param hint a lockfile's or the registry's address for it, which is tried first if it lies in the registry
     */
    public TarballSummary download(
            String name, String version, Integrity integrity, @Nullable String hint, TarballStore into) {
        String label = name + "@" + version;
        String what = "the tarball of " + label;
        requireOnline(what);
        IOFunction<InputStream, TarballSummary> save = body -> into.add(body, integrity, label);
        if (store != null) {
            return store.tarball(name, version, save);
        }
        URI base = config.registry(name);
        URI hinted = hint == null ? null : Addresses.parse(hint);
        URI first = hinted != null && Addresses.isUnder(hinted, base)
                ? hinted
                : URI.create(base + usualTarballPath(name, version));

        try {
            return client.get(name, first, false, what, save);
        } catch (RegistryException refused) {
            // Only the registry itself may send us elsewhere, never a lockfile.
            URI listed = Addresses.parse(release(name, version).tarball());
            if (listed == null || listed.equals(first)) {
                throw refused;
            }
            return client.getListed(name, listed, what, save);
        }
    }

    /**
     * Returns the release that a lockfile means where it gives no integrity. The package manager would fetch the address
     * whatever the name beside it, so that must be the release's own.
     */
    public Release releaseAt(String name, String version, @Nullable String address) {
        Release release = release(name, version);
        if (address == null || address.equals(release.tarball())) {
            return release;
        }
        URI given = Addresses.parse(address);
        URI listed = Addresses.parse(release.tarball());
        String usual = usualTarballPath(name, version);
        String own = listed == null ? "/" + usual : listed.getPath();
        List<String> paths = List.of("/" + usual, config.registry(name).getPath() + usual, own);
        if (given == null || !paths.contains(given.getPath())) {
            throw new BehaviorLockException(
                    FailureReason.WRONG_DIGEST,
                    "the lockfile gives " + release.label()
                            + " no integrity, and an address that is not that version's; read that entry, and let the package manager write it again");
        }
        return release;
    }

    /**
     * Whether the registry lists an address that lies on its host outside its own path, as a registry with an owner's
     * path does. If it cannot say, the address stays one from outside, which is a finding.
     */
    public boolean listsElsewhereOnItsHost(String name, String address) {
        String wanted = address.split("#", 2)[0];
        URI parsed = Addresses.parse(wanted);
        // An address of the usual shape is known by its digest, and a lockfile can have thousands of them.
        if (parsed == null
                || store != null
                || !PackageNames.isName(name)
                || parsed.getPath().contains("/" + name + "/-/")
                || !Addresses.isUnder(parsed, config.registry(name).resolve("/"))) {
            return false;
        }
        return Futures.unlessItFails(() -> Futures.await(packument(name))).stream()
                .flatMap(listed -> listed.versions().stream().map(listed::release))
                .anyMatch(release -> release != null && release.tarball().equals(wanted));
    }

    /** Returns where most registries keep a tarball, relative to their address. */
    public static String usualTarballPath(String name, String version) {
        return name + "/-/" + name.substring(name.indexOf('/') + 1) + "-" + version + ".tgz";
    }

    @Override
    public void close() {
        client.close();
        packuments.close();
        releases.close();
        publications.close();
    }

    /** How a version was published never changes, so that is cached for good. */
    private Publication findPublication(Publication asked) {
        String name = asked.name();
        String key = key(name, asked.from() + " " + asked.to());
        Publication known = freshness.renew() ? null : cache.read(PUBLICATIONS, key, Publication.class);
        if (known != null) {
            return known;
        }
        Map<String, Object> document = cached(name, HISTORY);
        if (document == null || !new ReleaseHistory(document).versions().contains(asked.to())) {
            requireOnline("the history of " + name);
            document = store == null
                    ? client.getOnce(name, address(name, ""), MetadataFilter::history)
                    : store.history(name);
            keep(name, HISTORY, document, freshness.clock().millis());
        }
        ReleaseHistory history = new ReleaseHistory(document);
        if (!history.versions().contains(asked.to())) {
            return asked;
        }
        Publication found = history.of(name, asked.from(), asked.to());
        cache.write(PUBLICATIONS, key, found);
        return found;
    }

    private Release findRelease(String name, String version) {
        Map<String, Object> listed = cached(name, "");
        Release release = listed == null ? null : new Packument(name, listed).release(version);
        if (release == null) {
            requireOnline(name + "@" + version);
            release = store == null ? fetchAlone(name, version) : null;
        }
        if (release == null) {
            Packument packument = fetchPackument(name);
            release = packument.release(version);
            if (release == null) {
                throw unknownVersion(packument, version);
            }
        }
        keep(name, version, release.fields(), freshness.stampOfDerived());
        return release;
    }

    private @Nullable Release fetchAlone(String name, String version) {
        try {
            Map<String, Object> fields = fetch(name, version);
            Release release = new Release(name, version, fields);
            return version.equals(fields.get("version")) && release.integrity() != null ? release : null;
        } catch (RegistryException e) {
            // Not every registry has this endpoint, and the list gives the better error.
            return null;
        }
    }

    private Packument fetchPackument(String name) {
        requireOnline("the list of versions of " + name);
        Map<String, Object> document = store == null ? fetch(name, "") : store.metadata(name);
        keep(name, "", document, freshness.clock().millis());
        return new Packument(name, document);
    }

    private Map<String, Object> fetch(String name, String version) {
        return client.get(name, address(name, version), true, "the package " + name, body -> {
            try {
                Map<String, Object> answer =
                        version.isEmpty() ? MetadataFilter.list(body) : MetadataFilter.release(body);
                if (answer.isEmpty()) {
                    throw notMetadata(name);
                }
                return answer;
            } catch (JsonProcessingException | JsonException e) {
                throw notMetadata(name);
            }
        });
    }

    private URI address(String name, String version) {
        return URI.create(config.registry(name) + name.replace("/", "%2f") + (version.isEmpty() ? "" : "/" + version));
    }

    private RegistryException notMetadata(String name) {
        return new RegistryException(
                200,
                Addresses.origin(config.registry(name)) + " answered with something other than npm metadata for " + name
                        + "; check npm's registry and proxy settings");
    }

    private @Nullable Map<String, Object> cached(String name, String version) {
        Map<String, Object> record = cache.read(METADATA, key(name, version));
        return record != null && record.get(STAMP) instanceof Long made && freshness.accepts(made) ? record : null;
    }

    private void keep(String name, String version, Map<String, Object> fields, long made) {
        Map<String, Object> stamped = new HashMap<>(fields);
        stamped.put(STAMP, made);
        cache.write(METADATA, key(name, version), stamped);
    }

    private String key(String name, String version) {
        return Sha256.ofFields(List.of(store == null ? config.registry(name).toString() : sources(), name, version))
                .hex();
    }

    private void requireOnline(String what) {
        if (freshness.offline()) {
            throw new BehaviorLockException(
                            FailureReason.NOT_CACHED, what + " is not in the cache; fetch it once while online.")
                    .onCommandLine("Run once without --offline.");
        }
    }

    private static BehaviorLockException unknownVersion(Packument packument, String version) {
        String hint = packument
                .latest()
                .map(latest ->
                        "the latest is " + latest + ", and npm view " + packument.name() + " versions lists them all")
                .orElse("it has no versions at all, so it may have been unpublished");
        return new RegistryException(
                404, "the registry has no version " + version + " of " + packument.name() + "; " + hint);
    }
}
