package dev.behaviorlock.quarantine;

import dev.behaviorlock.api.Digest;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.common.json.JsonValue;
import dev.behaviorlock.quarantine.operation.Outcome;
import dev.behaviorlock.quarantine.operation.Reason;
import dev.behaviorlock.quarantine.operation.Status;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What an operation found, on which input. A pass is evidence, never an approval. Its text may be untrusted. */
public final class Result {
    private final byte[] json;
    private final Status status;
    private final List<Reason> reasons;
    private final String summary;
    private final Binding binding;
    private final JsonValue document;
    private final @Nullable Report report;

    Result(byte[] json, String source, @Nullable Report report) {
        this.json = json;
        this.report = report;
        this.document = Json.read(json, source);
        if (!document.get("schema").asString().equals(Draft.SCHEMA)) {
            throw document.get("schema").error("must be " + Draft.SCHEMA);
        }
        this.reasons =
                document.get("reasons").items().stream().map(Result::reason).toList();
        this.status = Outcome.builder().reasons(reasons).build().status();
        if (!document.get("status").asString().equals(status.id())) {
            throw document.get("status").error("must be " + status.id() + ", as its reasons say");
        }
        this.summary = document.get("summary").asString();
        this.binding = Binding.builder()
                .operation(document.get("operation").asString())
                .repository(text("repository"))
                .base(text("base"))
                .head(text("head"))
                .patch(digest("patchSha256"))
                .file(digest("fileSha256"))
                .build();
    }

    /** Returns how it ended. */
    public Status status() {
        return status;
    }

    /** Returns the reasons, worst first. A pass may have notices. */
    public List<Reason> reasons() {
        return reasons;
    }

    /** Returns the operation's one line for a reader; empty when it did not get that far. */
    public String summary() {
        return summary;
    }

    /** Returns the operation and the input, as far as that was established. */
    public Binding binding() {
        return binding;
    }

    /** Returns the operation's findings as maps, lists, strings, booleans and {@link java.math.BigDecimal}s. */
    public Map<String, Object> details() {
        return members(document.get("details"));
    }

    /** Returns what the patch began doing, for an operation that has just observed it. */
    public Optional<Report> report() {
        return Optional.ofNullable(report);
    }

    /** Returns the whole result as UTF-8 JSON. */
    public byte[] json() {
        return json.clone();
    }

    JsonValue document() {
        return document;
    }

    @Override
    public String toString() {
        return binding.operation().orElseThrow() + " " + status.id() + " " + reasons;
    }

    private @Nullable String text(String name) {
        return document.find(name).map(JsonValue::asString).orElse(null);
    }

    private @Nullable Digest digest(String name) {
        return document.find(name)
                .map(value -> value.as(hex -> Digest.parse("sha256:" + hex)))
                .orElse(null);
    }

    private static Reason reason(JsonValue json) {
        String message = json.get("message").asString();
        return json.get("code").as(code -> switch (json.get("status").asString()) {
            case "passed" -> Reason.notice(code, message);
            case "failed" -> Reason.failed(code, message);
            case "blocked" -> Reason.blocked(code, message);
            default -> throw json.get("status").error("must be passed, failed or blocked");
        });
    }

    private static Map<String, Object> members(JsonValue object) {
        Map<String, Object> members = new LinkedHashMap<>();
        object.members().forEach((name, value) -> {
            if (!value.isNull()) {
                members.put(name, plain(value));
            }
        });
        return Collections.unmodifiableMap(members);
    }

    private static Object plain(JsonValue value) {
        if (value.isObject()) {
            return members(value);
        }
        if (value.isArray()) {
            return value.items().stream().map(Result::plain).toList();
        }
        if (value.isBoolean()) {
            return value.asBoolean();
        }
        return value.isNumber() ? value.asDecimal() : value.asString();
    }
}
