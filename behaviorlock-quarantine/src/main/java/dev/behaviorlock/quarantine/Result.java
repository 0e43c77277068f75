package dev.behaviorlock.quarantine;

import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.common.json.JsonValue;
import dev.behaviorlock.quarantine.operation.Reason;
import dev.behaviorlock.quarantine.operation.Status;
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
        return ((JsonValue) stored.details()).asUntypedMap(JsonValue::asDecimal);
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
}
