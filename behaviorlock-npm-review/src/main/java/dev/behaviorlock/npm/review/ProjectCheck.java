package dev.behaviorlock.npm.review;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.npm.config.NpmConfig;
import dev.behaviorlock.npm.lockfile.LockEntry;
import dev.behaviorlock.npm.lockfile.LockNode;
import dev.behaviorlock.npm.lockfile.Lockfile;
import dev.behaviorlock.npm.lockfile.ProjectPatch;
import dev.behaviorlock.npm.lockfile.UnfollowedField;
import dev.behaviorlock.npm.project.ManagerHook;
import dev.behaviorlock.npm.project.ManagerRegistries;
import dev.behaviorlock.npm.review.LockfileConcern.Effect;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds what the head changed in the fields that are not followed, and in the project's patches and settings. */
record ProjectCheck(
        Lockfile base, Lockfile head, NpmConfig config, Predicate<LockNode> hasScript, List<LockfileConcern> concerns) {
    private static final Pattern EDITS_INSTALL = Pattern.compile("(?m)^[+-].*(install\"|\"scripts\"|\"bin\"|\\\\u)");
    private static final Pattern HIDES_CONTENT =
            Pattern.compile("(?m)binding\\.gyp|^(rename to|copy to|GIT binary patch)");

    private static final LockNode PROJECT = LockNode.ofProject("", 1);

    static List<LockfileConcern> of(Lockfile base, Lockfile head, NpmConfig config, Predicate<LockNode> hasScript) {
        ProjectCheck check = new ProjectCheck(base, head, config, hasScript, new ArrayList<>());
        check.fields();
        head.patches().forEach(check::patch);
        // Without a base there are no earlier settings to compare with.
        if (!head.hasNoBase()) {
            check.settings();
            check.concerns.addAll(ManagerFit.of(base, head));
            check.registries();
        }
        return check.concerns;
    }

    private void fields() {
        Set<List<Object>> before =
                base.unfollowed().stream().map(ProjectCheck::identity).collect(Collectors.toSet());
        for (UnfollowedField field : head.unfollowed()) {
            Effect effect = switch (field.kind()) {
                case SCRIPTS -> Effect.RUN;
                case SETTING -> Effect.CONFIGURE;
                case UNKNOWN -> Effect.UNKNOWN;
            };
            if (!before.contains(identity(field)) && !(effect == Effect.CONFIGURE && head.hasNoBase())) {
                report(field.owner(), effect, field.name(), field.value());
            }
        }
        Set<List<String>> present = head.unfollowed().stream()
                .map(field -> List.of(field.owner().toString(), field.name()))
                .collect(Collectors.toSet());
        for (UnfollowedField field : base.unfollowed()) {
            String owner = field.owner().toString();
            if (field.kind() == UnfollowedField.Kind.UNKNOWN
                    && base.format() == head.format()
                    && !present.contains(List.of(owner, field.name()))) {
                Stream.concat(head.nodes().stream(), Stream.of(PROJECT))
                        .filter(node -> node.toString().equals(owner))
                        .findFirst()
                        .ifPresent(node -> report(node, Effect.UNKNOWN, field.name(), "removed"));
            }
        }
    }

    /** Scripts count for one version only, since the same commands run other code in the next. */
    private static List<Object> identity(UnfollowedField field) {
        LockEntry owner = field.owner().entry();
        return List.of(
                field.kind() == UnfollowedField.Kind.SCRIPTS ? owner : owner.name(), field.name(), field.value());
    }

    private void patch(ProjectPatch patch) {
        byte[] content = head.directory().read(patch.path());
        boolean known = base.patches().stream().anyMatch(old -> {
            byte[] earlier = base.directory().read(old.path());
            return old.name().equals(patch.name())
                    && ((content != null && earlier != null)
                            ? Arrays.equals(content, earlier)
                            : old.hash().equals(patch.hash()) && old.path().equals(patch.path()));
        });
        if (known) {
            return;
        }
        List<LockNode> patched = head.named(patch.name());
        String text = content == null ? "" : new String(content, StandardCharsets.ISO_8859_1);
        boolean runs = HIDES_CONTENT.matcher(text).find()
                || (text.contains("package.json") && EDITS_INSTALL.matcher(text).find())
                || (content == null && head.settings().manifest("").isPresent())
                || (!head.hasNoBase() && withDependents(patched).stream().anyMatch(hasScript));
        LockNode owner = patched.stream()
                .max(Comparator.comparing(node -> !node.entry().patch().isEmpty()))
                .orElse(PROJECT);
        String digest = content == null
                ? ("not read " + patch.hash()).strip()
                : Digest.of(content).toString();
        report(
                owner,
                runs ? Effect.PATCH_INSTALL : Effect.PATCH,
                patch.path().isEmpty() ? patch.name() : patch.path(),
                digest);
    }

    private Set<LockNode> withDependents(List<LockNode> nodes) {
        return LockNode.reachable(
                nodes,
                needed -> head.nodes().stream()
                        .filter(node -> node.dependencies().containsValue(needed))
                        .toList());
    }

    private void settings() {
        List<ManagerHook> before = base.settings().hooks();
        for (ManagerHook hook : head.settings().hooks()) {
            if (!before.contains(hook)) {
                Effect effect = hook.bringsForeignCode() ? Effect.REDIRECT : Effect.CONFIGURE;
                report(PROJECT, effect, hook.name(), hook.value());
            }
        }
        if (base.directory().read("package-lock.json") != null
                && head.directory().read("package-lock.json") == null
                && head.directory().read("npm-shrinkwrap.json") != null) {
            String detail = "it is gone, and npm 12 ignores npm-shrinkwrap.json and chooses every version anew";
            report(PROJECT, Effect.REDIRECT, "package-lock.json", detail);
        }
    }

    /** A digest pins a package whichever registry serves it. Without one, another registry could serve other code than was reviewed. */
    private void registries() {
        ManagerRegistries named = head.settings().registries();
        ManagerRegistries used = base.directory().isTrusted() ? base.settings().registries() : null;
        for (LockNode node : head.published()) {
            LockEntry entry = node.entry();
            String registry = named.of(entry.name());
            if (entry.integrity().isEmpty()
                    && !registry.equals(used == null ? "" : used.of(entry.name()))
                    && !(registry + "/").equals(config.registry(entry.name()).toString())) {
                String shown = registry.isEmpty() ? "the default" : registry.replaceFirst("//[^/]*@", "//");
                String detail =
                        "packages without a digest come from %s, and were reviewed as the base's registry has them";
                report(PROJECT, Effect.REDIRECT, "registry", detail.formatted(shown));
            }
        }
    }

    private void report(LockNode owner, Effect effect, String target, String detail) {
        concerns.add(new LockfileConcern(owner, effect, target, detail));
    }
}
