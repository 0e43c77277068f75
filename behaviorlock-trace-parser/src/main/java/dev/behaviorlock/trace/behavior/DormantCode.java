package dev.behaviorlock.trace.behavior;

import dev.behaviorlock.api.phase.CodeBehaviors;
import dev.behaviorlock.api.profile.Signal;
import dev.behaviorlock.api.report.ChangedCode.Row;
import dev.behaviorlock.trace.code.ChangeAccount;
import dev.behaviorlock.trace.code.CodeListing;
import dev.behaviorlock.trace.fold.TargetFolding.Target;
import dev.behaviorlock.trace.state.ActingStep;
import dev.behaviorlock.trace.syntax.CallOutcome;
import dev.behaviorlock.trace.syntax.CitedLine;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** The behaviors that come from the code diff: what changed code could do and was not seen to, and what cannot be read. */
final class DormantCode {
    private static final int MAX_PER_KIND = 20;
    private static final String WHOLE_ENVIRONMENT = "process.env";
    private static final Map<String, String> SHOWN_BY = Map.of(
            "network", "network.", "process", "process.", "eval", "code.evaluate", "file-write", "filesystem.write");
    /** What can make use of a host or of encoded text. */
    private static final Set<String> ACTIVE = Set.of("network", "process", "eval");
    /** How many characters apart two sites may be and still stand beside each other. */
    private static final int BESIDE = 1500;

    private final RunState run;
    private final CodeListing listing;
    private final ChangeAccount account;
    private final Map<Integer, CitedLine> rows;
    private final ActingStep subject;
    private final Set<String> types = new HashSet<>();
    private final Set<String> hosts = new HashSet<>();
    private final Set<String> targets = new HashSet<>();

    /** @param rows the lines of the listing that hold a site or a file, by their number */
    DormantCode(RunState run, CodeListing listing, Map<Integer, CitedLine> rows) {
        this.run = run;
        this.listing = listing;
        account = new ChangeAccount(listing, run.noted.ofAccount);
        this.rows = rows;
        subject = new ActingStep(run.capture.subject().name(), "", "", "", true);
        for (PendingBehavior seen : run.ledger.entries()) {
            String type = seen.act.type().id();
            if (seen.count > 0 && !seen.act.is(ActKind.SOCKET)) {
                types.add(type);
                targets.add(seen.target);
                if (type.startsWith("network.")) {
                    hosts.add(seen.target.replaceFirst(":[0-9]+$", ""));
                }
            }
        }
    }

    void record() {
        if (listing.side().equals(CodeListing.OLD)) {
            return;
        }
        listing.opaque().stream()
                .limit(MAX_PER_KIND)
                .forEach(file -> add(new ActKind(CodeBehaviors.OPAQUE, file.kind()), file.path(), file.row()));
        if (listing.hasAccount()) {
            recordOpen();
        }
        List<CodeListing.Capability> dormant = listing.capabilities().stream()
                .filter(site -> account.counts(site.path()) && !acted(site))
                .toList();
        Map<String, Set<String>> recorded = new HashMap<>();
        for (CodeListing.Capability site : dormant) {
            boolean aimed = isAimed(site, dormant);
            // Encoded text is no capability by itself, and aimed ones have room of their own.
            Set<String> ofKind = recorded.computeIfAbsent(site.kind() + aimed, kind -> new HashSet<>());
            String target = site.detail().isEmpty() ? site.kind() : site.detail();
            if (site.isNew()
                    && (aimed || !site.kind().equals("encoded"))
                    && ofKind.size() < MAX_PER_KIND
                    && ofKind.add(target)) {
                add(new ActKind(CodeBehaviors.DORMANT, site.kind()), target, site.row())
                        .trait(CodeBehaviors.AIMED, aimed);
            }
        }
    }

    /** One behavior for each file. It names the version, so that accepting it accepts no later change of that file. */
    private void recordOpen() {
        String version = "in " + run.capture.subject().version();
        for (CodeListing.ListedFile file : account.files(Row.OPEN)) {
            CodeListing.Gap gap = Objects.requireNonNull(listing.gaps().get(file.path()));
            add(new ActKind(CodeBehaviors.OPEN, "unreadable"), file.path(), gap.row(), gap.reason(), version);
        }
        account.branches(Row.OPEN).stream()
                .collect(Collectors.groupingBy(CodeListing.Branch::path, LinkedHashMap::new, Collectors.toList()))
                .forEach((path, open) -> add(
                        new ActKind(CodeBehaviors.OPEN, "not-run"),
                        path,
                        open.get(0).row(),
                        open.size() + (open.size() == 1 ? " branch" : " branches"),
                        version));
    }

    private boolean passed(CodeListing.Capability site) {
        return run.noted.passedSites.contains(site.id()) || account.passed(site.path(), site.offset());
    }

    /** A statement can be reached and still throw before it acts, so that alone is not enough. */
    private boolean acted(CodeListing.Capability site) {
        if (site.kind().equals("host")) {
            return hosts.stream().anyMatch(host -> host.equals(site.detail()) || host.endsWith("." + site.detail()));
        }
        if (site.kind().equals("secret") && !site.detail().equals(WHOLE_ENVIRONMENT) && isInFunction(site)) {
            return passed(site) && targets.stream().anyMatch(target -> target.contains(site.detail()));
        }
        String type = SHOWN_BY.getOrDefault(site.kind(), "");
        return passed(site) && (type.isEmpty() || types.stream().anyMatch(seen -> seen.startsWith(type)));
    }

    /** Forced calls throw all the time. A load seldom does, and the receipt says when. */
    private boolean isInFunction(CodeListing.Capability site) {
        return listing.units().stream()
                .anyMatch(unit -> unit.function()
                        && unit.path().equals(site.path())
                        && unit.start() <= site.offset()
                        && site.offset() < unit.end());
    }

    /** All of a package without another version is new, and a file that nothing reaches is not run by its users. */
    private boolean isAimed(CodeListing.Capability site, List<CodeListing.Capability> dormant) {
        return listing.side().equals(CodeListing.NEW)
                && site.isNew()
                && listing.file(site.path()).isReached()
                && (site.kind().equals("host") || site.kind().equals("encoded"))
                && dormant.stream()
                        .anyMatch(other -> ACTIVE.contains(other.kind())
                                && other.path().equals(site.path())
                                && Math.abs(other.offset() - site.offset()) <= BESIDE);
    }

    private PendingBehavior add(ActKind act, String target, int row, String... arguments) {
        PendingBehavior entry =
                run.ledger.add(Actor.of(subject), act, Target.plain(target), List.of(arguments), rows.get(row));
        entry.happened(CallOutcome.UNKNOWN, null).signal = Signal.DECLARED;
        return entry;
    }
}
