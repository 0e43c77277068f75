package dev.behaviorlock.trace.behavior;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.api.profile.Sequence;
import dev.behaviorlock.trace.fold.NodeConventions;
import dev.behaviorlock.trace.fold.Roots;
import dev.behaviorlock.trace.state.Paths;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Pairs of behaviors in the order in which one lineage showed them: something private was read and then the network
 * was used, or the network was used and then a file written during the run was executed. Longer chains would repeat the
 * scheduling of threads, and so differ from run to run.
 */
final class Sequences {
    private static final int MAX_EARLIER = 64;
    private static final int MAX_PAIRS = 65_536;
    private static final int MAX_SEQUENCES = 256;

    private final Set<Map.Entry<PendingBehavior, PendingBehavior>> pairs = new HashSet<>();
    private boolean cut;

    /** What one process and, before it was created, its ancestors have done. */
    static final class Lineage {
        private final List<PendingBehavior> sources = new ArrayList<>(0);
        private final List<PendingBehavior> network = new ArrayList<>(0);

        Lineage copy() {
            Lineage copy = new Lineage();
            copy.sources.addAll(sources);
            copy.network.addAll(network);
            return copy;
        }

        void read(PendingBehavior entry) {
            if (entry.source) {
                remember(sources, entry);
            }
        }
    }

    static boolean isSource(ActKind act, String target) {
        if (act.is(ActKind.READ_VARIABLE)) {
            return target.endsWith("TOKEN")
                    || target.contains("SECRET")
                    || target.endsWith("PASSWORD")
                    || target.endsWith("_KEY");
        }
        if (!act.is(ActKind.READ) && !act.is(ActKind.LIST)) {
            return false;
        }
        boolean home = target.startsWith(Roots.HOME) || Paths.isWithinAny(target, "/home", "/root");
        boolean cache = NodeConventions.holdsPackages(target) || target.contains("/.cache");
        return (home && Paths.isHidden(target) && !cache)
                || target.startsWith(Roots.WORK + "/.env")
                || target.equals(NodeConventions.PROJECT_CONFIGURATION)
                || (target.startsWith("/proc/") && target.endsWith("/environ"))
                || Paths.isWithinAny(target, "/run/secrets", "/var/run/secrets", "/etc/shadow");
    }

    private static void remember(List<PendingBehavior> list, PendingBehavior entry) {
        if (list.size() < MAX_EARLIER && !list.contains(entry)) {
            list.add(entry);
        }
    }

    void usedNetwork(Lineage lineage, PendingBehavior entry) {
        pair(lineage.sources, entry);
        remember(lineage.network, entry);
    }

    void ranWrittenFile(Lineage lineage, PendingBehavior entry) {
        pair(lineage.network, entry);
    }

    private void pair(List<PendingBehavior> before, PendingBehavior then) {
        for (PendingBehavior first : before) {
            cut |= pairs.size() == MAX_PAIRS;
            if (!cut) {
                pairs.add(Map.entry(first, then));
            }
        }
    }

    List<Sequence> build(Map<PendingBehavior, Digest> ids, Set<Notice> gaps) {
        List<Sequence> sequences = new ArrayList<>();
        for (Map.Entry<PendingBehavior, PendingBehavior> pair : pairs) {
            Digest first = ids.get(pair.getKey());
            Digest then = ids.get(pair.getValue());
            if (first != null && then != null) {
                sequences.add(new Sequence(pair.getKey().owner, List.of(first, then)));
            }
        }
        sequences.sort(Comparator.comparing((Sequence one) -> one.behaviorIds().get(0))
                .thenComparing(one -> one.behaviorIds().get(1)));
        if (cut || sequences.size() > MAX_SEQUENCES) {
            gaps.add(NoticeKind.TOO_MANY_SEQUENCES.of(MAX_SEQUENCES));
        }
        return sequences.subList(0, Math.min(sequences.size(), MAX_SEQUENCES));
    }
}
