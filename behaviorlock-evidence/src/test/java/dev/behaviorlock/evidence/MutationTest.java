package dev.behaviorlock.evidence;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.profile.Artifact;
import dev.behaviorlock.api.profile.Behavior;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.trace.TraceNormalizer;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;
import net.jqwik.api.statistics.Statistics;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** No change of meaning is accepted, and no change without meaning is refused. Another JSON library tells them apart. */
class MutationTest {
    private static final JsonMapper ORACLE = JsonMapper.builder()
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .build();
    private static final List<String> SUFFIXES =
            List.of("", Companions.CONTEXT, Companions.TRACE, ".evidence.gateway.log");

    private final ProfileStore store = new ProfileStore(new TraceNormalizer());
    private final Bundles bundles = new Bundles(store);
    private Path directory;
    private Path file;
    private StoredProfile original;
    private BundleRequirements trusting;

    @BeforeProperty
    void store() throws IOException {
        directory = Files.createTempDirectory("mutation");
        file = directory.resolve("p");
        original = store.write(Fixtures.traced(), file);
        trusting = BundleRequirements.builder()
                .trust(SigningKey.generateEd25519(directory.resolve("0.key"), directory.resolve("0.pub")))
                .trust(SigningKey.generateEcdsaP256(directory.resolve("1.key"), directory.resolve("1.pub")))
                .build();
        BundleContent content = BundleContent.builder()
                .profile(original)
                .claim("commit", "c".repeat(40))
                .attachment("note", Artifact.of(new byte[40]))
                .build();
        for (int key = 0; key < 2; key++) {
            bundles.sign(content, SigningKey.read(directory.resolve(key + ".key")), directory.resolve(key + ".bundle"));
        }
    }

    /** The refusals mean something only if the files verify without a mutation. */
    @AfterProperty
    void verifyAndRemove() throws IOException {
        assertEquals(original.profile(), store.read(file).profile());
        for (int key = 0; key < 2; key++) {
            assertEquals(
                    1,
                    bundles.verify(directory.resolve(key + ".bundle"), trusting)
                            .profiles()
                            .size());
        }
        for (String name : Fixtures.names(directory)) {
            Files.delete(directory.resolve(name));
        }
        Files.delete(directory);
    }

    @Property(tries = 1000, seed = "6", shrinking = ShrinkingMode.OFF)
    void everyChangeOfMeaningToAProfileOrItsEvidenceIsRejected(@ForAll Random random) throws IOException {
        int kind = random.nextInt(8);
        Path target = Fixtures.beside(file, SUFFIXES.get(kind < 4 ? kind : kind == 4 ? 1 : 0));
        byte[] before = Files.readAllBytes(target);
        boolean json = kind != 2 && kind != 3;
        byte[] after;
        do {
            after = kind < 4
                    ? editBytes(before, random, before.length)
                    : kind < 7 ? editTree(before, random) : forge(random);
        } while (kind < 4 ? Arrays.equals(before, after) : meansTheSame(before, after));
        Files.write(target, after);
        try {
            if (json && meansTheSame(before, after)) {
                assertEquals(original.profile(), store.read(file).profile());
                Statistics.collect("layout only");
            } else if (claimsOlderNormalizer(target, after)) {
                assertEquals(original.profile(), store.read(file).profile());
            } else {
                Statistics.collect(assertThrows(VerificationException.class, () -> store.read(file))
                        .reason()
                        .id());
            }
        } finally {
            Files.write(target, before);
        }
        Statistics.coverage(seen -> List.of("malformed", "digest-mismatch", "replay-mismatch")
                .forEach(reason -> seen.check(reason).count(count -> count >= 50)));
    }

    @Property(tries = 1000, seed = "7", shrinking = ShrinkingMode.OFF)
    void everyEditOfABundleIsRejected(@ForAll Random random) throws IOException {
        byte[] before = Files.readAllBytes(directory.resolve(random.nextInt(2) + ".bundle"));
        byte[] after;
        do {
            // Half of the edits fall in the first header and the envelope, which no digest covers.
            after = editBytes(before, random, random.nextBoolean() ? 3072 : before.length);
        } while (Arrays.equals(before, after));
        Path changed = Files.write(directory.resolve("changed"), after);
        Statistics.collect(assertThrows(VerificationException.class, () -> bundles.verify(changed, trusting))
                .reason()
                .id());
        Statistics.coverage(seen -> List.of("malformed", "digest-mismatch", "bad-signature")
                .forEach(reason -> seen.check(reason).count(count -> count >= 20)));
    }

    /** Lowering the version alone is not refused: the profile is then derived again, and says so. */
    private boolean claimsOlderNormalizer(Path target, byte[] after) {
        Profile profile = original.profile();
        for (int version = 1; target.equals(file) && version < profile.normalizerVersion(); version++) {
            if (meansTheSame(
                    bytes(profile.toBuilder().normalizerVersion(version).build()), after)) {
                return true;
            }
        }
        return false;
    }

    private static boolean meansTheSame(byte[] before, byte[] after) {
        try {
            return ORACLE.readTree(before).equals(ORACLE.readTree(new String(after, UTF_8)));
        } catch (JacksonException e) {
            return false;
        }
    }

    private static byte[] editBytes(byte[] bytes, Random random, int within) {
        int at = random.nextInt(within);
        int end = Math.min(bytes.length, at + 1 + (random.nextBoolean() ? 0 : random.nextInt(600)));
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.write(bytes, 0, at);
        int resume = at + 1;
        switch (random.nextInt(10)) {
            case 0 -> resume = end;
            case 1 -> resume = bytes.length;
            case 2 -> {
                out.write(bytes, at, end - at);
                resume = at;
            }
            case 3 -> {
                out.write(bytes, at, bytes.length - at);
                out.writeBytes(random.nextBoolean() ? new byte[512] : new byte[] {(byte) random.nextInt(256)});
                resume = bytes.length;
            }
            case 4 -> out.write(random.nextInt(256));
            default -> out.write(bytes[at] ^ (1 << random.nextInt(3)));
        }
        out.write(bytes, resume, bytes.length - resume);
        return out.toByteArray();
    }

    private static byte[] editTree(byte[] bytes, Random random) {
        JsonNode root = ORACLE.readTree(bytes);
        List<JsonNode> containers = new ArrayList<>(List.of(root));
        for (int i = 0; i < containers.size(); i++) {
            containers.get(i).values().stream().filter(JsonNode::isContainer).forEach(containers::add);
        }
        JsonNode container = containers.get(random.nextInt(containers.size()));
        int edit = container.isEmpty() ? 0 : random.nextInt(4);
        int index = random.nextInt(Math.max(1, container.size()));
        if (container instanceof ArrayNode array) {
            switch (edit) {
                case 0 -> array.add(array.isEmpty() ? JsonNodeFactory.instance.stringNode("added") : array.get(index));
                case 1 -> array.remove(index);
                case 2 -> array.add(array.remove(index));
                default -> array.set(index, other(array.get(index), random));
            }
        } else if (container instanceof ObjectNode object) {
            String key =
                    edit == 0 ? "added" : List.copyOf(object.propertyNames()).get(index);
            switch (edit) {
                case 0 -> object.put(key, "added");
                case 1 -> object.remove(key);
                default -> object.set(key, other(object.get(key), random));
            }
        }
        return ORACLE.writeValueAsBytes(root);
    }

    private static JsonNode other(JsonNode value, Random random) {
        JsonNodeFactory nodes = JsonNodeFactory.instance;
        if (value.isContainer() || random.nextInt(6) == 0) {
            return List.of(nodes.nullNode(), nodes.arrayNode(), nodes.objectNode(), nodes.stringNode(value.toString()))
                    .get(random.nextInt(4));
        }
        if (value.isNumber()) {
            return nodes.numberNode(value.longValue() + (random.nextBoolean() ? 1 : -1));
        }
        if (value.isBoolean()) {
            return nodes.booleanNode(!value.booleanValue());
        }
        String text = value.stringValue();
        return nodes.stringNode(text.substring(0, Math.max(0, text.length() - 1)) + (text.endsWith("a") ? "b" : "a"));
    }

    /** Changes the behaviors, and recomputes every id and digest to match. */
    private byte[] forge(Random random) {
        List<Behavior> behaviors = new ArrayList<>(original.profile().behaviors());
        assertTrue(behaviors.size() > 5);
        int index = random.nextInt(behaviors.size());
        Behavior.Builder changed = behaviors.get(index).toBuilder();
        switch (random.nextInt(5)) {
            case 0 -> behaviors.remove(index);
            case 1 -> behaviors.add(index, changed.target("/invented").build());
            case 2 -> behaviors.set(index, changed.owner("other").build());
            case 3 -> behaviors.set(index, changed.target("/harmless").build());
            default -> behaviors.set(index, changed.occurrences(List.of()).build());
        }
        return bytes(original.profile().toBuilder().behaviors(behaviors).build());
    }

    private byte[] bytes(Profile profile) {
        return Json.write(ProfileFormat.json(
                profile, profile.artifacts(), original.context().digest()));
    }
}
