package dev.behaviorlock.npm.review;

import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.api.profile.Profile;
import dev.behaviorlock.api.profile.StepRecord;
import dev.behaviorlock.engine.run.Observed;
import dev.behaviorlock.engine.run.Workload;
import dev.behaviorlock.npm.lockfile.LockNode;
import dev.behaviorlock.npm.tree.PackageNames;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * An observation in a tree that has what its code turned out to need. A package may load one that it does not declare
 * and that the project has anyway. Our tree holds only what is declared, so the failure there would be our own doing.
 *
 * @param supplied the project's packages that were added to the tree, by name
 */
record UndeclaredDependencies(Observed observed, PackageTrees.Tree tree, SortedMap<String, LockNode> supplied) {
    private static final int MAX_ROUNDS = 8;

    /**
     * How Node says so, for {@code require} and for {@code import}. A package that forges it gets only what the project has.
     * A dependent, of which the tree has only the package.json, is named by its path.
     */
    private static final Pattern NOT_FOUND = Pattern.compile("Cannot find (?:module|package) '(?:" + Workload.WORK
            + "/node_modules/)?((?:@[^/'\\s]+/)?[^./'\\s][^/'\\s]*)[^'\\n]*'");

    /**
     * Observes a subject, and again for as long as its code fails for lack of a package that the project has.
     *
     * @param observe may refuse a tree, by throwing
     */
    static UndeclaredDependencies of(
            LockNode subject,
            PackageTrees trees,
            PackageTrees.Tree first,
            Function<PackageTrees.Tree, Observed> observe) {
        UndeclaredDependencies run = new UndeclaredDependencies(observe.apply(first), first, new TreeMap<>());
        for (int round = 0; round < MAX_ROUNDS; round++) {
            SortedMap<String, LockNode> supplied = new TreeMap<>(run.supplied);
            for (Matcher missing = NOT_FOUND.matcher(failures(run.observed.profile())); missing.find(); ) {
                String name = missing.group(1);
                if (PackageNames.isName(name)
                        && !run.tree.locked().packages().containsKey(PackageNames.child("", name))) {
                    trees.elsewhereInProject(subject, name).ifPresent(found -> supplied.put(name, found));
                }
            }
            if (supplied.equals(run.supplied)) {
                break;
            }
            PackageTrees.Tree wider = trees.of(subject, supplied);
            run = new UndeclaredDependencies(observe.apply(wider), wider, supplied);
        }
        return run;
    }

    /** A phase that goes on after a failure to load has the error among its gaps. */
    private static String failures(Profile profile) {
        return Stream.concat(
                        profile.capture().steps().stream().map(StepRecord::errorOutput),
                        profile.coverage().gaps().stream()
                                .filter(gap -> gap.is(NoticeKind.ENTRY_POINT_NOT_LOADED))
                                .map(gap -> gap.argument("error")))
                .collect(Collectors.joining("\n"));
    }
}
