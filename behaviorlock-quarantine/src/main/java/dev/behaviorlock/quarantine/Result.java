package dev.behaviorlock.quarantine;

import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.common.json.JsonValue;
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
    private final StoredResult stored;
    private final @Nullable Report report;

    Result(byte[] json, String source, @Nullable Report report) {
        this.json = json;
        this.report = report;
        this.stored = Json.read(json, source).toIgnoringUnknown(StoredResult.class);
    }

    /** Returns how it ended. */
    public Status status() {
        return stored.status();
    }

    /** Returns the reasons, worst first. A pass may have notices. */
    public List<Reason> reasons() {
        return stored.reasons();
    }

    /** Returns the operation's one line for a reader; empty when it did not get that far. */
    public String summary() {
        return stored.summary();
    }

    /** Returns the operation and the input, as far as that was established. */
    public ResultBinding binding() {
        return stored.binding();
    }

    /** Returns the operation's findings as maps, lists, strings, booleans and {@link java.math.BigDecimal}s. */
    public Map<String, Object> details() {
        return members((JsonValue) stored.details());
    }

    /** Returns what the patch began doing, for an operation that has just observed it. */
    public Optional<Report> report() {
        return Optional.ofNullable(report);
    }

    /** Returns the whole result as UTF-8 JSON. */
    public byte[] json() {
        return json.clone();
    }

    StoredResult stored() {
        return stored;
    }

    @Override
    public String toString() {
        return stored.operation() + " " + status().id() + " " + reasons();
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
