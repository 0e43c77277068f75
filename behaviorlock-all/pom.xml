<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
    xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.behaviorlock</groupId>
    <artifactId>behaviorlock-parent</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>behaviorlock-all</artifactId>
  <description>The SDK in one jar, with its libraries renamed so that it works beside any version of them.</description>

  <properties>
    <!-- The sources below are only packed and documented. The classes come from the modules' jars. -->
    <maven.main.skip>true</maven.main.skip>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.behaviorlock</groupId>
      <artifactId>behaviorlock-npm</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.behaviorlock</groupId>
      <artifactId>behaviorlock-quarantine</artifactId>
    </dependency>
  </dependencies>

  <build>
    <sourceDirectory>${project.build.directory}/sources</sourceDirectory>
    <plugins>
      <plugin>
        <artifactId>maven-dependency-plugin</artifactId>
        <executions>
          <execution>
            <phase>prepare-package</phase>
            <goals>
              <goal>unpack-dependencies</goal>
            </goals>
            <configuration>
              <includeGroupIds>dev.behaviorlock</includeGroupIds>
              <classifier>sources</classifier>
              <excludes>module-info.java,META-INF/**</excludes>
              <outputDirectory>${project.build.sourceDirectory}</outputDirectory>
              <overWriteReleases>true</overWriteReleases>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
        <version>3.6.2</version>
        <executions>
          <execution>
            <phase>package</phase>
            <goals>
              <goal>shade</goal>
            </goals>
            <configuration>
              <dependencyReducedPomLocation>${project.build.directory}/reduced-pom.xml</dependencyReducedPomLocation>
              <artifactSet>
                <excludes>
                  <exclude>org.jspecify:*</exclude>
                </excludes>
              </artifactSet>
              <!-- JNA and jffi keep their names, because their native libraries look their classes up by name. -->
              <relocations>
                <relocation>
                  <pattern>com.fasterxml.</pattern>
                  <shadedPattern>dev.behaviorlock.shaded.com.fasterxml.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.apache.commons.</pattern>
                  <shadedPattern>dev.behaviorlock.shaded.org.apache.commons.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.apache.hc.</pattern>
                  <shadedPattern>dev.behaviorlock.shaded.org.apache.hc.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.bouncycastle.</pattern>
                  <shadedPattern>dev.behaviorlock.shaded.org.bouncycastle.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.snakeyaml.</pattern>
                  <shadedPattern>dev.behaviorlock.shaded.org.snakeyaml.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.tomlj.</pattern>
                  <shadedPattern>dev.behaviorlock.shaded.org.tomlj.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>org.objectweb.asm.</pattern>
                  <shadedPattern>dev.behaviorlock.shaded.org.objectweb.asm.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>com.kenai.jnr.</pattern>
                  <shadedPattern>dev.behaviorlock.shaded.com.kenai.jnr.</shadedPattern>
                </relocation>
                <relocation>
                  <pattern>jnr.</pattern>
                  <shadedPattern>dev.behaviorlock.shaded.jnr.</shadedPattern>
                </relocation>
              </relocations>
              <filters>
                <filter>
                  <artifact>*:*</artifact>
                  <excludes>
                    <!-- A signature holds only for the jar that was signed. -->
                    <exclude>META-INF/*.SF</exclude>
                    <exclude>META-INF/*.DSA</exclude>
                    <exclude>META-INF/*.RSA</exclude>
                    <exclude>module-info.class</exclude>
                    <exclude>META-INF/versions/**</exclude>
                    <!-- The host program must not find our copy of BouncyCastle among its security providers. -->
                    <exclude>META-INF/services/java.security.Provider</exclude>
                  </excludes>
                </filter>
              </filters>
              <transformers>
                <transformer implementation="org.apache.maven.plugins.shade.resource.ServicesResourceTransformer" />
                <transformer implementation="org.apache.maven.plugins.shade.resource.ManifestResourceTransformer">
                  <manifestEntries>
                    <Automatic-Module-Name>dev.behaviorlock.all</Automatic-Module-Name>
                  </manifestEntries>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/LICENSE</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/LICENSE.txt</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/NOTICE</resource>
                </transformer>
                <transformer implementation="org.apache.maven.plugins.shade.resource.AppendingTransformer">
                  <resource>META-INF/NOTICE.txt</resource>
                </transformer>
              </transformers>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
