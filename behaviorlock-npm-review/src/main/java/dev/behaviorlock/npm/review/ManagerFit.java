package dev.behaviorlock.npm.review;

import dev.behaviorlock.npm.lockfile.LockNode;
import dev.behaviorlock.npm.lockfile.Lockfile;
import dev.behaviorlock.npm.lockfile.LockfileFormat;
import dev.behaviorlock.npm.project.PackageManager;
import dev.behaviorlock.npm.review.LockfileConcern.Effect;
import dev.behaviorlock.npm.tree.PackagePaths;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds a lockfile that the project's package manager would not read. It would then choose every version anew. */
final class ManagerFit {
    private static final Pattern PINNED = Pattern.compile("(npm|pnpm|yarn|bun)@[~^]?(\\d{1,4})\\b[^|]*");
    private static final Map<String, List<LockfileFormat>> FORMATS_BY_NAME = Map.of(
            "package-lock.json", List.of(LockfileFormat.NPM, LockfileFormat.NPM_1),
            "npm-shrinkwrap.json", List.of(LockfileFormat.NPM, LockfileFormat.NPM_1),
            "pnpm-lock.yaml", List.of(LockfileFormat.PNPM),
            "yarn.lock", List.of(LockfileFormat.YARN_CLASSIC, LockfileFormat.YARN_BERRY),
            "bun.lock", List.of(LockfileFormat.BUN));

    static List<LockfileConcern> of(Lockfile base, Lockfile head) {
        List<LockfileConcern> concerns = misfits(head);
        LockfileConcern.removeKnown(concerns, misfits(base));
        String lowered = "its version went from " + base.version() + " down to " + head.version();
        if (base.format() == head.format() && head.version() < base.version()) {
            if (head.format() == LockfileFormat.PNPM) {
                concerns.add(ignored(head, lowered + ", and a newer pnpm ignores such a file"));
            } else if (head.format() == LockfileFormat.YARN_BERRY) {
                concerns.add(concern(
                        Effect.CONFIGURE, name(head), lowered + ", for which Yarn turns on older, laxer defaults"));
            }
        }
        // Yarn 1 finds none of its patterns in a later Yarn's file. A later Yarn asks the registry about an older file.
        if (name(base).equals("yarn.lock")
                && name(head).equals("yarn.lock")
                && base.format() != head.format()
                && !base.nodes().isEmpty()
                && head.settings().manifest("").isPresent()
                && !PINNED.matcher(head.settings().pinnedManager()).matches()
                && head.settings().hooks().stream()
                        .noneMatch(hook -> hook.name().equals("yarnPath"))) {
            concerns.add(ignored(head, "it is now for another Yarn, and no `packageManager` says which Yarn installs"));
        }
        return concerns;
    }

    private static List<LockfileConcern> misfits(Lockfile lockfile) {
        List<LockfileConcern> concerns = new ArrayList<>();
        if (lockfile.settings().manifest("").isEmpty()) {
            return concerns;
        }
        byte[] text = lockfile.directory().read(name(lockfile));
        if (text != null && text.length > 3 && (text[2] == 0 || text[3] == 0)) {
            concerns.add(ignored(lockfile, "it is UTF-16, which no package manager reads; save it as UTF-8"));
        }
        List<LockfileFormat> expected = FORMATS_BY_NAME.get(name(lockfile));
        if (expected != null && !expected.contains(lockfile.format())) {
            concerns.add(ignored(lockfile, "it holds another package manager's format than its name says"));
        }
        Matcher pinned = PINNED.matcher(lockfile.settings().pinnedManager());
        if (pinned.matches() && !reads(pinned.group(1), Integer.parseInt(pinned.group(2)), lockfile)) {
            concerns.add(concern(
                    Effect.REDIRECT,
                    "packageManager",
                    pinned.group(1) + " " + pinned.group(2) + " does not install from this " + name(lockfile)));
        }
        return concerns;
    }

    private static boolean reads(String manager, int major, Lockfile lockfile) {
        PackageManager writer = lockfile.format().manager();
        return switch (manager) {
            case "npm" -> writer == PackageManager.NPM && (major > 6 || lockfile.version() < 3);
            case "yarn" -> writer == (major < 2 ? PackageManager.YARN_CLASSIC : PackageManager.YARN_BERRY);
            case "bun" -> writer == PackageManager.BUN;
            default ->
                writer == PackageManager.PNPM
                        && switch (lockfile.version()) {
                            case 5 -> major <= 8;
                            case 6 -> major >= 7 && major <= 9;
                            default -> major >= 9;
                        };
        };
    }

    private static String name(Lockfile lockfile) {
        return PackagePaths.fileName(lockfile.file());
    }

    private static LockfileConcern ignored(Lockfile lockfile, String reason) {
        return concern(Effect.REDIRECT, name(lockfile), reason);
    }

    private static LockfileConcern concern(Effect effect, String target, String detail) {
        return new LockfileConcern(LockNode.ofProject("", 1), effect, target, detail);
    }
}
