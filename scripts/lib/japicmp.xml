<?xml version="1.0" encoding="UTF-8"?>
<!-- What scripts/compare-api runs. This is no module: Maven only fetches its dependencies. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>dev.behaviorlock</groupId>
  <artifactId>compare-api</artifactId>
  <version>0</version>

  <dependencies>
    <dependency>
      <groupId>com.github.siom79.japicmp</groupId>
      <artifactId>japicmp</artifactId>
      <version>0.27.0</version>
    </dependency>
  </dependencies>
</project>
