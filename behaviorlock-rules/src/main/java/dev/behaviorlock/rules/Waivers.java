package dev.behaviorlock.rules;

import dev.behaviorlock.api.Notice;
import dev.behaviorlock.api.NoticeKind;
import dev.behaviorlock.api.report.RuleId;
import dev.behaviorlock.api.report.Waiver;
import dev.behaviorlock.api.text.Wildcards;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Applies waivers during one comparison, and remembers those that would have applied had they not expired. */
final class Waivers {
    private final List<Waiver> waivers;
    private final LocalDate today;
    private final Set<Waiver> expired = new LinkedHashSet<>();

    Waivers(List<Waiver> waivers, LocalDate today) {
        this.waivers = waivers;
        this.today = today;
    }

    Optional<Waiver> find(JudgedAct act, RuleId rule) {
        List<Waiver> matching = new ArrayList<>();
        for (Waiver waiver : waivers) {
            if (waiver.rule().equals(rule) && waiver.packageName().equals(act.owner()) && covers(waiver, act)) {
                if (waiver.expires().filter(today::isAfter).isEmpty()) {
                    return Optional.of(waiver);
                }
                matching.add(waiver);
            }
        }
        expired.addAll(matching);
        return Optional.empty();
    }

    /** A folded target stands for many, so it cannot accept a secret that no one has seen. */
    private static boolean covers(Waiver waiver, JudgedAct act) {
        String pattern =
                waiver.target().startsWith("~/") ? "$HOME" + waiver.target().substring(1) : waiver.target();
        boolean host = act.isOnNetwork() && !act.target().startsWith("unix:");
        String separators = host ? "/.:" : "/";
        return Wildcards.matches(pattern, act.target(), separators)
                || (!StandardRules.concernsSecret(waiver.rule())
                        && Wildcards.matches(pattern, act.behavior().target(), separators));
    }

    List<Notice> expiryNotes() {
        return expired.stream()
                .map(waiver -> NoticeKind.WAIVER_EXPIRED.of(
                        waiver.rule(),
                        waiver.packageName(),
                        waiver.target(),
                        waiver.expires().orElseThrow()))
                .toList();
    }
}
