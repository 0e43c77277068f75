package example.survey;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SurveyTest {
    private static final String INERT = "../../benchmark/inert/";

    @Test
    void everyPairIsARowAndTheFindingsCanBeQueried(@TempDir Path directory) throws IOException {
        Path pairs = Files.writeString(directory.resolve("pairs.tsv"), """
                # old, new
                ~baseline\t~nx
                ~baseline\t~eslint-scope
                ~baseline\t~baseline
                ~baseline\t~absent
                ~colors
                """.replace("~", INERT));
        SparkSession spark = SparkSession.builder()
                .master("local[2]")
                .config("spark.driver.bindAddress", "127.0.0.1")
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.ui.enabled", false)
                .config(
                        "spark.sql.warehouse.dir",
                        directory.resolve("warehouse").toString())
                .getOrCreate();
        try {
            String survey = directory.resolve("survey").toString();
            Survey.run(spark, pairs.toString(), survey);
            spark.read().parquet(survey + "/pairs").createOrReplaceTempView("pairs");
            spark.read().parquet(survey + "/findings").createOrReplaceTempView("findings");

            assertEquals(
                    List.of(
                            " failed null",
                            "absent failed null",
                            "baseline complete none",
                            "eslint-scope complete critical",
                            "nx complete critical"),
                    query(spark, "SELECT new, status, level FROM pairs ORDER BY new"));
            assertEquals(List.of("absent"), query(spark, "SELECT new FROM pairs WHERE error LIKE '%inert/absent%'"));
            assertEquals(List.of("eslint-scope", "nx"), query(spark, "SELECT DISTINCT new FROM findings ORDER BY new"));

            String readme = Files.readString(Path.of("README.md"));
            int start = readme.indexOf("```sql\n") + "```sql\n".length();
            List<String> answer = query(
                    spark,
                    readme.substring(start, readme.indexOf("```", start)).replace("`survey/", "`" + survey + "/"));
            assertTrue(answer.contains("BL100 $HOME/.config/gh/hosts.yml 1"), answer::toString);
        } finally {
            spark.stop();
        }
    }

    private static List<String> query(SparkSession spark, String sql) {
        return spark.sql(sql).collectAsList().stream()
                .map(row -> row.mkString(" ").replace(INERT, ""))
                .toList();
    }
}
