<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.behaviorlock</groupId>
    <artifactId>behaviorlock-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>behaviorlock-npm-registry</artifactId>
  <description>Fetches, verifies and extracts packages, and resolves their dependencies.</description>

  <dependencies>
    <dependency>
      <groupId>dev.behaviorlock</groupId>
      <artifactId>behaviorlock-engine</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.commons</groupId>
      <artifactId>commons-compress</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.httpcomponents.core5</groupId>
      <artifactId>httpcore5</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.behaviorlock</groupId>
      <artifactId>behaviorlock-isolation-bwrap</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.behaviorlock</groupId>
      <artifactId>behaviorlock-isolation-tck</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-jar-plugin</artifactId>
        <executions>
          <execution>
            <goals>
              <goal>test-jar</goal>
            </goals>
            <configuration>
              <!-- A build that skips the tests must still resolve this jar for the modules that depend on it. -->
              <skip>false</skip>
              <includes>
                <include>dev/behaviorlock/npm/testing/**</include>
              </includes>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
