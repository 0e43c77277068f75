package dev.behaviorlock.report;

import static dev.behaviorlock.report.JsonOutput.object;

import dev.behaviorlock.api.report.CodeLocation;
import dev.behaviorlock.api.report.Receipt;
import dev.behaviorlock.common.json.Json;
import dev.behaviorlock.common.json.JsonValue;
import dev.behaviorlock.common.json.NoticeJson;
import java.util.Map;

/** Writes and reads places in a package's code, and receipts, as JSON. */
final class JsonCode {
    private JsonCode() {}

    static Map<String, Object> location(CodeLocation location) {
        Map<String, Object> json = object("package", location.packageName(), "file", location.file());
        json.putAll(object("line", location.line(), "column", location.column()));
        json.putAll(object("text", location.text(), "changed", location.changed()));
        location.context().ifPresent(context -> json.put("context", Json.members(context)));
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
        json.put("leftOut", NoticeWording.texts(receipt.leftOut()));
        json.put("notices", NoticeJson.write(receipt.leftOut()));
        json.put("personas", receipt.personas());
        return json;
    }

    static CodeLocation readLocation(JsonValue json) {
        return json.toIgnoringUnknown(CodeLocation.class);
    }

    static Receipt readReceipt(JsonValue json) {
        return Receipt.builder()
                .functionsCompared(json.get("functionsCompared").asBoolean())
                .changedFunctions(json.get("changedFunctions").asInt())
                .changedFunctionsRun(json.get("changedFunctionsRun").asInt())
                .notRun(json.get("notRun").items().stream()
                        .map(JsonCode::readLocation)
                        .toList())
                .filesAdded(json.get("filesAdded").asStrings())
                .filesChanged(json.get("filesChanged").asStrings())
                .filesRemoved(json.get("filesRemoved").asStrings())
                .leftOut(JsonPartsReader.notices(json, "leftOut"))
                .personas(json.get("personas").asStrings())
                .build();
    }
}
