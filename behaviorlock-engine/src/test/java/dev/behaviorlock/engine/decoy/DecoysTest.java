package dev.behaviorlock.engine.decoy;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import dev.behaviorlock.api.isolation.Input;
import dev.behaviorlock.engine.Decoy;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class DecoysTest {
    @Test
    void idsAreStableAndValuesAreFresh() {
        Decoys one = new Decoys("/h", "/w", List.of());
        Decoys other = new Decoys("/h", "/w", List.of());
        assertEquals(one.values().keySet(), other.values().keySet());
        Set<String> distinct = new HashSet<>(one.values().values());
        distinct.addAll(other.values().values());
        assertEquals(2 * one.values().size(), distinct.size());
        assertTrue(one.variables().get("GITHUB_TOKEN").matches("ghs_[A-Za-z0-9]{36}"));
    }

    @Test
    void ordinaryFilesMakeWayForTheUsersDecoys() {
        Decoys decoys = new Decoys("/h", "/w", List.of(Decoy.file("$WORK/src"), Decoy.file("$WORK/README.md/key")));
        decoys.plantOrdinaryFiles("/w");

        assertEquals(
                List.of("/w/.env", "/w/src", "/w/README.md/key", "/w/docs/guide.md"),
                decoys.files().stream()
                        .map(Input::path)
                        .filter(path -> path.startsWith("/w/"))
                        .toList());
    }

    @Test
    void everyFileHoldsTheValueOfItsId() {
        Decoys decoys = new Decoys("/h", "/w", List.of());
        Map<String, String> files = decoys.files().stream()
                .collect(Collectors.toMap(Input::path, file -> new String(file.content(), UTF_8)));
        files.forEach((path, content) ->
                assertTrue(content.contains(decoys.values().get("file:" + path.substring(3))), path));
        assertTrue(files.get("/w/.env").contains(decoys.values().get("file:.env:2")));
        assertTrue(files.get("/h/.m2/settings.xml")
                .contains("<password>" + decoys.values().get("file:.m2/settings.xml") + "</password>"));
    }
}
