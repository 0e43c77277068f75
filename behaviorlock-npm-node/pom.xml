<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.behaviorlock</groupId>
    <artifactId>behaviorlock-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>behaviorlock-npm-node</artifactId>
  <description>Runs a package under Node: its install scripts, its entry points and the code that changed.</description>

  <dependencies>
    <dependency>
      <groupId>dev.behaviorlock</groupId>
      <artifactId>behaviorlock-npm-registry</artifactId>
    </dependency>
    <dependency>
      <groupId>org.webjars.npm</groupId>
      <artifactId>babel__parser</artifactId>
    </dependency>
    <dependency>
      <groupId>org.mvnpm</groupId>
      <artifactId>sucrase</artifactId>
    </dependency>
    <dependency>
      <groupId>org.webjars.npm</groupId>
      <artifactId>linkedom</artifactId>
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
    <dependency>
      <groupId>dev.behaviorlock</groupId>
      <artifactId>behaviorlock-npm-registry</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
