<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.behaviorlock</groupId>
    <artifactId>behaviorlock-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>behaviorlock-quarantine</artifactId>
  <description>Typed operations on untrusted patches, code and data.</description>

  <dependencies>
    <dependency>
      <groupId>dev.behaviorlock</groupId>
      <artifactId>behaviorlock-engine</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.behaviorlock</groupId>
      <artifactId>behaviorlock-git</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.behaviorlock</groupId>
      <artifactId>behaviorlock-report</artifactId>
    </dependency>
    <dependency>
      <groupId>org.webjars.npm</groupId>
      <artifactId>babel__parser</artifactId>
    </dependency>
    <dependency>
      <groupId>org.webjars.npm</groupId>
      <artifactId>papaparse</artifactId>
    </dependency>
    <dependency>
      <groupId>com.github.jnr</groupId>
      <artifactId>jnr-posix</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.behaviorlock</groupId>
      <artifactId>behaviorlock-isolation-bwrap</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>dev.behaviorlock</groupId>
      <artifactId>behaviorlock-isolation-docker</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>dev.behaviorlock</groupId>
      <artifactId>behaviorlock-isolation-vm</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>dev.behaviorlock</groupId>
      <artifactId>behaviorlock-isolation-tck</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
