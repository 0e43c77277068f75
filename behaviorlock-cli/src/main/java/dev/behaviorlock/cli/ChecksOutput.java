package dev.behaviorlock.cli;

import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.profile.Verification;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.evidence.StoredProfile;
import dev.behaviorlock.evidence.VerifiedBundle;
import java.util.Map;
import picocli.CommandLine.Option;

/** How the checks that a profile or bundle passed are shown: each apart, so that none is taken for another. */
final class ChecksOutput {
    enum Format {
        TEXT,
        JSON
    }

    @Option(names = "--format", paramLabel = "FORMAT")
    Format format = Format.TEXT;

    void profile(Console console, StoredProfile stored) {
        if (format == Format.JSON) {
            console.deliver(Json.write(json(stored)), null);
        } else {
            text(console, stored);
        }
    }

    void bundle(Console console, VerifiedBundle bundle) {
        if (format == Format.JSON) {
            Map<String, Object> json =
                    Json.object("kind", bundle.kind(), "signer", bundle.signer().id());
            json.put("claims", bundle.claims());
            json.put("attachments", bundle.attachments().keySet());
            json.put(
                    "profiles",
                    bundle.profiles().stream().map(ChecksOutput::json).toList());
            console.deliver(Json.write(json), null);
            return;
        }
        console.line("bundle of kind " + bundle.kind() + ", signed by the trusted " + bundle.signer());
        bundle.claims().forEach((name, value) -> console.line("  claims " + name + ": " + value));
        bundle.attachments().keySet().forEach(name -> console.line("  attachment " + name + ": intact"));
        bundle.profiles().forEach(stored -> text(console, stored));
    }

    private static void text(Console console, StoredProfile stored) {
        Profile profile = stored.profile();
        Verification checks = stored.verification();
        console.line("profile of %s, %s phase, %s, %d behaviors"
                .formatted(
                        profile.subject(),
                        profile.capture().phase(),
                        profile.capture().provenance().id(),
                        profile.behaviors().size()));
        console.line("  intact:   " + (checks.intact() ? "yes, the evidence has the recorded digests" : "no"));
        console.line(
                "  replayed: "
                        + (checks.replayed()
                                ? "yes, the evidence gives exactly this profile"
                                : "no, an earlier program wrote it; its behaviors were set aside and derived again from the evidence"));
        console.line("  signed:   "
                + checks.signer()
                        .map(key -> "yes, by the trusted key " + key)
                        .orElse("no; only a signature protects against rewritten evidence"));
        console.line("  complete: "
                + (profile.isComplete() ? "yes" : "no, so a comparison cannot show the absence of a change"));
    }

    private static Map<String, Object> json(StoredProfile stored) {
        Profile profile = stored.profile();
        Verification checks = stored.verification();
        Map<String, Object> json = Json.object(
                "purl", profile.subject().purl(), "integrity", profile.subject().integrity());
        json.put("phase", profile.capture().phase().id());
        json.put("provenance", profile.capture().provenance().id());
        json.put("stableDigest", profile.stableDigest().toString());
        json.put("intact", checks.intact());
        json.put("replayed", checks.replayed());
        json.put("rederived", checks.rederived());
        json.put("signer", checks.signer().orElse(null));
        json.put("complete", profile.isComplete());
        return json;
    }
}
