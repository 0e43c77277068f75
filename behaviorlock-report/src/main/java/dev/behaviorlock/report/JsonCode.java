package dev.behaviorlock.report;

import static dev.behaviorlock.report.JsonOutput.object;

import dev.behaviorlock.api.report.CodeLocation;
import dev.behaviorlock.api.report.Receipt;
import java.util.Map;

/** Writes places in a package's code, and receipts, as JSON. */
final class JsonCode {
    private JsonCode() {}

    static Map<String, Object> location(CodeLocation location) {
        Map<String, Object> json = object("package", location.packageName(), "file", location.file());
        json.putAll(object("line", location.line(), "column", location.column()));
        json.putAll(object("text", location.text(), "changed", location.changed()));
        if (!location.context().isEmpty()) {
            json.put("context", object("line", location.contextLine(), "lines", location.context()));
        }
        return json;
    }

    static Map<String, Object> counts(Receipt receipt) {
        return object(
                "changedFunctions", receipt.changedFunctions(), "changedFunctionsRun", receipt.changedFunctionsRun());
    }

    static Map<String, Object> receipt(Receipt receipt) {
        Map<String, Object> json = object("functionsCompared", receipt.functionsCompared());
        json.putAll(counts(receipt));
        json.put("notRun", receipt.notRun().stream().map(JsonCode::location).toList());
        json.put("filesAdded", receipt.filesAdded());
        json.put("filesChanged", receipt.filesChanged());
        json.put("filesRemoved", receipt.filesRemoved());
        json.put("leftOut", receipt.leftOut());
        json.put("personas", receipt.personas());
        return json;
    }
}
