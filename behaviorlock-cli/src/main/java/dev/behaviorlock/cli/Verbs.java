package dev.behaviorlock.cli;

import java.util.LinkedHashMap;
import java.util.Map;

/** The commands, in the order of the help. */
final class Verbs {
    static Map<String, Class<?>> all() {
        Map<String, Class<?>> verbs = new LinkedHashMap<>();
        // Packages
        verbs.put("diff", DiffVerb.class);
        verbs.put("inspect", InspectVerb.class);
        verbs.put("capture", CaptureVerb.class);
        verbs.put("profile", ProfileVerb.class);
        verbs.put("batch", BatchVerb.class);
        verbs.put("history", HistoryVerb.class);
        // Projects
        verbs.put("init", InitVerb.class);
        verbs.put("review", ReviewVerb.class);
        verbs.put("accept", AcceptVerb.class);
        verbs.put("lock", LockVerb.class);
        verbs.put("check", CheckVerb.class);
        verbs.put("approve", ApproveVerb.class);
        // Evidence
        verbs.put("compare", CompareVerb.class);
        verbs.put("validate", ValidateVerb.class);
        verbs.put("keygen", KeygenVerb.class);
        verbs.put("sign", SignVerb.class);
        verbs.put("verify", VerifyVerb.class);
        // Patches and data
        verbs.put("quarantine", QuarantineVerb.class);
        // This machine
        verbs.put("doctor", DoctorVerb.class);
        verbs.put("runner", RunnerVerb.class);
        verbs.put("rules", RulesVerb.class);
        verbs.put("cache", CacheVerb.class);
        verbs.put("completion", CompletionVerb.class);
        verbs.put("version", VersionVerb.class);
        return verbs;
    }
}
