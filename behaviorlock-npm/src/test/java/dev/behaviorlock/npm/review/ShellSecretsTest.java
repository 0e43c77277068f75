package dev.behaviorlock.npm.review;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.behaviorlock.npm.testing.FixturePackage;
import java.util.List;
import org.junit.jupiter.api.Test;

class ShellSecretsTest extends ProjectFixture {
    @Test
    void aSecretThatAShellCommandExpandsIsRead() {
        FixturePackage kit = scripted("kit", "1.0.0", "require('child_process').execSync('test -n \"${GH_TOKEN:-}\"')")
                .script("preinstall", "echo \"it's $NPM_TOKEN\" > /dev/null; printenv HF_TOKEN")
                .script("install", "echo 'set $GITHUB_TOKEN' \\$VAULT_TOKEN $CI # or $GITLAB_TOKEN");
        assertEquals(
                List.of("kit BL101 GH_TOKEN", "kit BL101 HF_TOKEN", "kit BL101 NPM_TOKEN"),
                findings(review(base(), head(kit))).stream()
                        .filter(finding -> finding.contains("BL101"))
                        .toList());
    }
}
