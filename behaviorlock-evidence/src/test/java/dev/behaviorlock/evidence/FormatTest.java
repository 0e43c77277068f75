package dev.behaviorlock.evidence;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.networknt.schema.InputFormat;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import dev.behaviorlock.api.isolation.Denial;
import dev.behaviorlock.api.isolation.Enforcement;
import dev.behaviorlock.api.isolation.EnforcementReport;
import dev.behaviorlock.api.isolation.Limits;
import dev.behaviorlock.api.isolation.Tool;
import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.api.profile.Artifact;
import dev.behaviorlock.api.profile.Capture;
import dev.behaviorlock.api.profile.Coverage;
import dev.behaviorlock.api.profile.Evidence;
import dev.behaviorlock.api.profile.InstalledPackage;
import dev.behaviorlock.api.profile.ObservedProcess;
import dev.behaviorlock.api.profile.Occurrence;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.profile.StepRecord;
import dev.behaviorlock.api.profile.Subject;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.trace.TraceNormalizer;
import java.io.IOException;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds real output to the published schemas. */
class FormatTest {
    private static final Path SCHEMAS = Path.of("..", "docs", "schemas");

    private final ProfileStore store = new ProfileStore(new TraceNormalizer());

    @TempDir
    Path directory;

    @Test
    void profilesAndTheirContextsFitTheSchema() throws IOException {
        Path file = directory.resolve("p");
        Evidence external = store.read(Fixtures.RESOURCES.resolve("profiles-v3/new.profile.json"))
                .evidence();
        for (Evidence evidence : List.of(Fixtures.traced(), Fixtures.evidence("1.0.0"), external)) {
            store.write(evidence, file);
            String profile = Files.readString(file);
            assertEquals(List.of(), errors("profile", null, profile));
            assertEquals(
                    List.of(),
                    errors("profile", "context", Files.readString(Fixtures.beside(file, Companions.CONTEXT))));
            assertFalse(errors("profile", null, profile.replace("\"target\"", "\"path\""))
                    .isEmpty());
            assertFalse(profile.contains(Fixtures.DECOY));
        }
    }

    @Test
    void aBundlesEnvelopeAndStatementFitTheSchema() throws IOException {
        Path bundle = directory.resolve("b");
        SigningKey.generateEd25519(directory.resolve("k"), directory.resolve("k.pub"));
        BundleContent content = BundleContent.builder()
                .profile(store.write(Fixtures.traced(), directory.resolve("p")))
                .profile(store.read(Fixtures.RESOURCES.resolve("profiles-v3/old.profile.json")))
                .attachment("note", Artifact.of(new byte[1]))
                .claim("signer", "sha256:" + "0".repeat(64))
                .build();
        new Bundles(store).sign(content, SigningKey.read(directory.resolve("k")), bundle);
        BundleRequirements trusting = BundleRequirements.builder()
                .trust(TrustedKey.read(directory.resolve("k.pub")))
                .build();
        assertEquals(2, new Bundles(store).verify(bundle, trusting).profiles().size());

        byte[] envelope = BundleArchive.read(bundle).get(BundleArchive.ENVELOPE).bytes(1 << 20);
        String statement = new String(Json.read(envelope, "e").get("payload").as(Base64.getDecoder()::decode), UTF_8);
        assertEquals(List.of(), errors("bundle", null, new String(envelope, UTF_8)));
        assertEquals(List.of(), errors("bundle", "statement", statement));
        assertFalse(errors("bundle", "statement", statement.replace("byteSize", "size"))
                .isEmpty());
    }

    /** A field that the vocabulary gains and the format does not would be lost on every write, or make older files unreadable. */
    @Test
    void theFormatHasAPlaceForEveryFieldOfTheVocabulary() throws ClassNotFoundException {
        Map<Class<?>, String> stored = Map.ofEntries(
                Map.entry(
                        Capture.class,
                        "denials enforcement experiment gaps home limits network observationVersion outcome outcomeDetail"
                                + " packages phase provenance steps subject survivors symlinks toolchain work"),
                Map.entry(Subject.class, "ecosystem integrity lockDigest name version"),
                Map.entry(
                        Toolchain.class,
                        "architecture backend backendVersion image libc searchPath tools traceDialect tracer"),
                Map.entry(Tool.class, "path version"),
                Map.entry(
                        Limits.class,
                        "cpuTime descriptors diskBytes fileBytes memoryBytes outputBytes processes traceBytes wallTime"),
                Map.entry(EnforcementReport.class, "backend profile restrictions"),
                Map.entry(Enforcement.class, "assumptions declared mechanism restriction tested"),
                Map.entry(Denial.class, "count operation restriction"),
                Map.entry(
                        InstalledPackage.class,
                        "bins directory disputedEntries externalSources implicitGyp integrity metadataMismatches name origin scripts version"),
                Map.entry(
                        StepRecord.class,
                        "directory errorOutput exitCode idle observed owner rootPid script signal startLine text"),
                Map.entry(Evidence.class, "artifacts capture decoys"),
                Map.entry(Profile.class, "artifacts behaviors capture coverage normalizerVersion processes sequences"),
                Map.entry(
                        Class.forName("dev.behaviorlock.api.profile.ImmutableBehavior"),
                        "arguments count decoys errno occurrences operation outcome owner script signal target traits type"),
                Map.entry(Occurrence.class, "evidence pid program target"),
                Map.entry(ObservedProcess.class, "command exitCode owner parent pid script"),
                Map.entry(Coverage.class, "calls complete gaps lines unknownCalls unreadableLines"));
        stored.forEach((type, fields) -> {
            TreeSet<String> declared = new TreeSet<>();
            Arrays.stream(type.getDeclaredFields())
                    .filter(field -> Modifier.isFinal(field.getModifiers()) && !Modifier.isStatic(field.getModifiers()))
                    .forEach(field -> declared.add(field.getName()));
            assertEquals(
                    fields,
                    String.join(" ", declared),
                    "store the new field of " + type + ", left out while it is empty, and add it to the schema");
        });
    }

    private static List<?> errors(String schema, String definition, String document) throws IOException {
        Path file = SCHEMAS.resolve(schema + ".schema.json");
        assertTrue(Files.exists(file));
        String text = definition == null
                ? Files.readString(file)
                : new String(
                        Json.write(Json.object(
                                "$ref",
                                "#/$defs/" + definition,
                                "$defs",
                                Json.read(file, 1 << 20).get("$defs"))),
                        UTF_8);
        return SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                .getSchema(text)
                .validate(document, InputFormat.JSON);
    }
}
