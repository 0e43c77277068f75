package dev.behaviorlock.quarantine;

import dev.behaviorlock.api.BehaviorLockException;
import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.FailureReason;
import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.api.profile.Artifact;
import dev.behaviorlock.common.files.FileException;
import dev.behaviorlock.common.files.RegularFiles;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.common.json.JsonException;
import dev.behaviorlock.evidence.BundleContent;
import dev.behaviorlock.evidence.BundleRequirements;
import dev.behaviorlock.evidence.Bundles;
import dev.behaviorlock.evidence.ProfileStore;
import dev.behaviorlock.evidence.StoredProfile;
import dev.behaviorlock.evidence.VerifiedBundle;
import dev.behaviorlock.quarantine.StoredResult.AttachedFile;
import dev.behaviorlock.quarantine.StoredResult.AttachedProfile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * Puts results into {@linkplain Bundles signed bundles}, and takes them out again. It is thread-safe.
 *
 * <pre>{@code
 * ResultBundles results = new ResultBundles(store);
 * Bundles bundles = new Bundles(store);
 * bundles.sign(results.content(resultFile, List.of()).build(), key, bundle);
 *
 * ResultBinding expected = ResultBinding.builder().repository("acme/shop").base(base).patch(digest).build();
 * BundleRequirements.Builder trust = BundleRequirements.builder().trust(key.publicKey());
 * Result result = results.result(bundles.verify(bundle, ResultBundles.require(expected, trust).build()));
 * }</pre>
 */
public final class ResultBundles {
    /** The {@linkplain VerifiedBundle#kind() kind} of a bundle that holds a result. */
    public static final String KIND = "quarantine-result";

    private static final String RESULT = "result.json";
    private static final String IMAGE_REPORTS = "image-reports/";
    private static final int MAX_BYTES = 256 << 20;

    private final ProfileStore store;

    /** Creates one that replays a result's profiles as this store does. */
    public ResultBundles(ProfileStore store) {
        this.store = store;
    }

    /** Returns whether a file says that it is a result. Nothing else about it is checked. */
    public static boolean isResult(Path file) {
        try {
            return Json.read(file, MAX_BYTES).get("schema").asString().equals(StoredResult.SCHEMA);
        } catch (JsonException | FileException e) {
            return false;
        }
    }

    /**
     * Checks the files beside a result against its digests, and returns them all, ready to be signed. The bundle claims
     * the result's binding, status and image.
     *
     * @param imageReports vulnerability reports and SBOMs of the image in which the operation ran
     * @throws BehaviorLockException if a file has changed, or a report is about another image
     */
    public BundleContent.Builder content(Path resultFile, List<Path> imageReports) {
        ResultFiles files = new ResultFiles(resultFile);
        Result result = new Result(RegularFiles.read(resultFile, MAX_BYTES), resultFile.toString(), null);
        BundleContent.Builder content =
                BundleContent.builder().kind(KIND).attachment(RESULT, Artifact.of(result.json()));
        claims(result).forEach(content::claim);
        addSubjects(result, content);
        result.stored().artifacts().forEach((name, recorded) -> {
            byte[] bytes = RegularFiles.read(files.artifact(name), MAX_BYTES, LinkOption.NOFOLLOW_LINKS);
            requireSame(recorded, new AttachedFile(bytes), files.artifact(name).toString());
            content.attachment(RESULT + "." + name, Artifact.of(bytes));
        });
        new TreeMap<>(result.stored().profiles()).forEach((side, recorded) -> {
            StoredProfile stored = store.read(files.profile(side));
            requireSame(
                    recorded, new AttachedProfile(stored), files.profile(side).toString());
            content.profile(stored);
        });
        for (int i = 0; i < imageReports.size(); i++) {
            byte[] report = RegularFiles.read(imageReports.get(i), MAX_BYTES);
            requireAboutImage(result, report, imageReports.get(i).toString());
            content.attachment(IMAGE_REPORTS + (i + 1) + ".json", Artifact.of(report));
        }
        return content;
    }

    /** Adds to the requirements that the bundle is a result with each part that is set, and returns them. */
    public static BundleRequirements.Builder require(ResultBinding expected, BundleRequirements.Builder requirements) {
        claims(expected).forEach(requirements::claim);
        return requirements.kind(KIND);
    }

    /**
     * Returns the result in a verified bundle, whatever its status, after holding the bundle's claims, artifacts,
     * profiles and image reports to it.
     *
     * @throws BehaviorLockException if the bundle holds no result, or contradicts it
     */
    public Result result(VerifiedBundle bundle) {
        if (!bundle.kind().equals(KIND)) {
            throw new BehaviorLockException("the bundle's kind is " + bundle.kind() + ", not " + KIND);
        }
        Result result = new Result(attachment(bundle, RESULT), "the bundle's " + RESULT, null);
        Map<String, String> claims = claims(result);
        for (String name : List.of("operation", "repository", "base", "head", "patch", "file", "status", "image")) {
            if (!Objects.equals(claims.get(name), bundle.claims().get(name))) {
                throw new BehaviorLockException(
                        FailureReason.BAD_EVIDENCE,
                        "the bundle claims another " + name + " than its result has; do not use it");
            }
        }
        result.stored()
                .artifacts()
                .forEach((name, recorded) -> requireSame(
                        recorded, new AttachedFile(attachment(bundle, RESULT + "." + name)), "the bundle's " + name));
        requireSame(
                List.copyOf(new TreeMap<>(result.stored().profiles()).values()),
                bundle.profiles().stream().map(AttachedProfile::new).toList(),
                "the bundle's list of profiles");
        bundle.attachments().keySet().stream()
                .filter(name -> name.startsWith(IMAGE_REPORTS))
                .forEach(name -> requireAboutImage(result, attachment(bundle, name), "the bundle's " + name));
        return result;
    }

    private static Map<String, String> claims(ResultBinding binding) {
        Map<String, String> claims = new TreeMap<>();
        binding.operation().ifPresent(value -> claims.put("operation", value));
        binding.repository().ifPresent(value -> claims.put("repository", value));
        binding.base().ifPresent(value -> claims.put("base", value));
        binding.head().ifPresent(value -> claims.put("head", value));
        binding.patch().ifPresent(value -> claims.put("patch", value.toString()));
        binding.file().ifPresent(value -> claims.put("file", value.toString()));
        return claims;
    }

    private static Map<String, String> claims(Result result) {
        Map<String, String> claims = claims(result.binding());
        claims.put("status", result.status().id());
        result.stored().toolchain().flatMap(Toolchain::image).ifPresent(image -> claims.put("image", image));
        return claims;
    }

    private static void addSubjects(Result result, BundleContent.Builder content) {
        ResultBinding binding = result.binding();
        content.subject(RESULT, "sha256", Digest.of(result.json()).hex());
        binding.base().ifPresent(id -> content.subject("base", "gitCommit", id));
        binding.head().ifPresent(id -> content.subject("head", "gitCommit", id));
        binding.patch().ifPresent(digest -> content.subject("patch", "sha256", digest.hex()));
        binding.file().ifPresent(digest -> content.subject("file", "sha256", digest.hex()));
    }

    private static void requireAboutImage(Result result, byte[] report, String source) {
        String image = result.stored()
                .toolchain()
                .flatMap(Toolchain::image)
                .orElseThrow(() -> new BehaviorLockException(source
                        + " cannot be bound, since the operation ran in no image; run it on the Docker backend"));
        ImageReport.requireAbout(image, report, source);
    }

    private static void requireSame(Object recorded, Object found, String what) {
        if (!recorded.equals(found)) {
            throw new BehaviorLockException(
                    FailureReason.BAD_EVIDENCE,
                    what + " is not the one that the result names; run the operation again");
        }
    }

    private static byte[] attachment(VerifiedBundle bundle, String name) {
        Artifact artifact = bundle.attachments().get(name);
        if (artifact == null) {
            throw new BehaviorLockException(
                    FailureReason.BAD_EVIDENCE, "the bundle lacks " + name + "; sign the result again");
        }
        try (InputStream in = artifact.open()) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new IOException("it has more than " + MAX_BYTES + " bytes");
            }
            return bytes;
        } catch (IOException e) {
            throw new BehaviorLockException(
                    FailureReason.BAD_EVIDENCE, "cannot read the bundle's " + name + ": " + e.getMessage(), e);
        }
    }
}
