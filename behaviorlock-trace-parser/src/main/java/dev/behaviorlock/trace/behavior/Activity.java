package dev.behaviorlock.trace.behavior;

import dev.behaviorlock.trace.fold.Startup;
import dev.behaviorlock.trace.syntax.Site;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What one process is in the middle of, which gives its next calls their meaning. */
final class Activity {
    Startup startup;
    Sequences.Lineage lineage;

    /** The step whose own command it has yet to start. */
    boolean awaitsCommand;

    /** Whether a guard's signal is recorded, which its death by that signal then only repeats. */
    boolean escaped;

    @Nullable
    Site endedAt;

    /** By a program's name, the first place in which it was looked for. */
    final Map<String, Probe> probes = new HashMap<>();

    /** What a look-up would explain, should the process make one. */
    final List<Entry> plumbing = new ArrayList<>(0);

    boolean resolves;
    boolean readResolverSettings;

    Activity(Startup startup, Sequences.Lineage lineage) {
        this.startup = startup;
        this.lineage = lineage;
    }

    static final class Probe {
        final String path;

        /** The inspection, until a second place shows that it was part of a search. */
        @Nullable
        Entry inspection;

        @Nullable
        Entry search;

        Probe(String path) {
            this.path = path;
        }
    }
}
