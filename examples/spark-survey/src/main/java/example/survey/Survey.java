package example.survey;

import dev.behaviorlock.api.CancelledException;
import dev.behaviorlock.api.isolation.IsolationUnavailableException;
import dev.behaviorlock.api.isolation.SecurityIncidentException;
import dev.behaviorlock.api.report.Finding;
import dev.behaviorlock.api.report.Report;
import dev.behaviorlock.npm.BehaviorLock;
import dev.behaviorlock.npm.PackageRef;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** Diffs each pair of a file on Spark's executors, and writes the Parquet tables {@code pairs} and {@code findings}. */
public final class Survey {
    private static final StructType PAIR = StructType.fromDDL("""
            old STRING, new STRING, status STRING, level STRING, error STRING,
            findings ARRAY<STRUCT<level: STRING, rule: STRING, reason: STRING, phase: STRING, owner: STRING,
                                  type: STRING, operation: STRING, target: STRING, arguments: ARRAY<STRING>>>
            """);

    /** Pairs differ much in how long they take, so a core that is done early should find more to do. */
    private static final int PARTITIONS_A_CORE = 4;

    private Survey() {}

    /** Arguments: PAIRS.tsv OUTPUT. */
    public static void main(String[] args) {
        if (args.length != 2) {
            System.err.println("usage: Survey PAIRS.tsv OUTPUT");
            System.exit(2);
        }
        SparkSession spark =
                SparkSession.builder().appName("BehaviorLock survey").getOrCreate();
        try {
            run(spark, args[0], args[1]);
        } finally {
            spark.stop();
        }
    }

    static void run(SparkSession spark, String pairs, String output) {
        spark.read()
                .schema("old STRING, new STRING")
                .option("sep", "\t")
                .option("comment", "#")
                .csv(pairs)
                .repartition(PARTITIONS_A_CORE * spark.sparkContext().defaultParallelism())
                .mapPartitions((MapPartitionsFunction<Row, Row>) Survey::observe, Encoders.row(PAIR))
                .write()
                .parquet(output + "/pairs");
        // From the written table, since a second use of the dataset above would run every package again.
        spark.read()
                .parquet(output + "/pairs")
                .selectExpr("old", "new", "status", "inline(findings)")
                .write()
                .parquet(output + "/findings");
    }

    private static Iterator<Row> observe(Iterator<Row> partition) {
        List<Row> rows = new ArrayList<>();
        try (BehaviorLock lock = BehaviorLock.builder().build()) {
            partition.forEachRemaining(pair -> rows.add(diff(lock, cell(pair, 0), cell(pair, 1))));
        }
        return rows.iterator();
    }

    private static String cell(Row row, int column) {
        return Objects.requireNonNullElse(row.getString(column), "").strip();
    }

    private static Row diff(BehaviorLock lock, String older, String newer) {
        try {
            Report report = lock.diff(PackageRef.parse(older), PackageRef.parse(newer));
            String status = report.isComplete() ? "complete" : "incomplete";
            Object[] findings = report.added().stream().map(Survey::row).toArray();
            return RowFactory.create(
                    older, newer, status, report.highestReviewLevel().id(), null, findings);
        } catch (CancelledException | IsolationUnavailableException | SecurityIncidentException e) {
            // These say nothing of the pair, so the task fails and Spark may try another executor.
            throw e;
        } catch (RuntimeException e) {
            return RowFactory.create(
                    older, newer, "failed", null, Objects.toString(e.getMessage(), e.toString()), null);
        }
    }

    private static Row row(Finding finding) {
        return RowFactory.create(
                finding.reviewLevel().id(),
                finding.ruleId().toString(),
                finding.reason(),
                finding.phase().id(),
                finding.behavior().owner(),
                finding.behavior().type().id(),
                finding.behavior().operation(),
                finding.behavior().target(),
                finding.behavior().arguments().toArray());
    }
}
