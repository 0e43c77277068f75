package dev.behaviorlock.npm.review;

import dev.behaviorlock.api.isolation.Toolchain;
import dev.behaviorlock.api.profile.Phase;
import dev.behaviorlock.engine.Mode;
import dev.behaviorlock.npm.install.InstalledTree;
import dev.behaviorlock.npm.manifest.Manifest;
import dev.behaviorlock.npm.observe.Observation;
import dev.behaviorlock.npm.observe.Session;
import dev.behaviorlock.npm.plan.TreeWorkload;
import dev.behaviorlock.npm.tree.LockedPackage;
import dev.behaviorlock.npm.tree.LockedTree;
import dev.behaviorlock.npm.tree.PackageNames;
import java.util.List;

/** Fetches from the registry and observes in the sandbox, through their caches. */
record LiveObserver(Session session) implements Observer {
    @Override
    public Host host() {
        if (session.settings().policy().mode() == Mode.STATIC) {
            return new Host(System.getProperty("os.arch"), "glibc");
        }
        Toolchain toolchain = session.engine().expectedToolchain();
        return new Host(toolchain.architecture(), toolchain.libc());
    }

    @Override
    public Facts facts(LockedPackage locked) {
        InstalledTree alone = session.source().inspect(locked);
        Manifest manifest = alone.subjectPackage().manifest();
        return new Facts(
                alone.subjectPackage().integrity(),
                new TreeWorkload(alone, Phase.LIFECYCLE).declared().packages(),
                manifest.platforms(),
                List.copyOf(manifest.peerDependencies().keySet()),
                alone.packages().keySet().stream()
                        .filter(location -> PackageNames.parent(location).equals(alone.subject()))
                        .map(PackageNames::folderName)
                        .toList());
    }

    /** What is new in a tree is new to the project, not to one old tree, so {@link Inquiry} has judged that. */
    @Override
    public Observation observe(LockedTree locked, Phase phase) {
        InstalledTree tree = session.source().install(locked);
        return session.observe(tree, tree, phase);
    }
}
