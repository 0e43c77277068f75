<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.behaviorlock</groupId>
    <artifactId>behaviorlock-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>behaviorlock-npm-lockfile</artifactId>
  <description>Reads the lockfiles and settings of npm, pnpm, Yarn and bun, and edits those settings.</description>

  <dependencies>
    <dependency>
      <groupId>dev.behaviorlock</groupId>
      <artifactId>behaviorlock-npm-registry</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.behaviorlock</groupId>
      <artifactId>behaviorlock-git</artifactId>
    </dependency>
    <dependency>
      <groupId>com.fasterxml.jackson.core</groupId>
      <artifactId>jackson-core</artifactId>
    </dependency>
    <dependency>
      <groupId>org.snakeyaml</groupId>
      <artifactId>snakeyaml-engine</artifactId>
    </dependency>
    <dependency>
      <groupId>org.tomlj</groupId>
      <artifactId>tomlj</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.behaviorlock</groupId>
      <artifactId>behaviorlock-npm-registry</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
