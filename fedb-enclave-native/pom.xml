<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.fedb</groupId>
    <artifactId>fedb</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>fedb-enclave-native</artifactId>
  <description>The trusted core and its JNI bridge</description>

  <dependencies>
    <dependency>
      <groupId>io.fedb</groupId>
      <artifactId>fedb-protocol</artifactId>
    </dependency>
    <dependency>
      <groupId>io.zonky.test</groupId>
      <artifactId>embedded-postgres</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>org.postgresql</groupId>
      <artifactId>postgresql</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <configuration>
          <executable>cmake</executable>
          <useMavenLogger>true</useMavenLogger>
        </configuration>
        <executions>
          <execution>
            <id>configure-native</id>
            <phase>compile</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <arguments>
                <argument>--log-level=WARNING</argument>
                <argument>-S${project.basedir}</argument>
                <argument>-B${project.build.directory}/native</argument>
                <argument>-DCMAKE_UNITY_BUILD=ON</argument>
                <argument>-DCMAKE_UNITY_BUILD_BATCH_SIZE=16</argument>
                <argument>-DFEDB_JAVA_HOME=${java.home}</argument>
                <argument>-DFEDB_LIBRARY_DIRECTORY=${project.build.outputDirectory}/io/fedb/enclave/native/${os.name}-${os.arch}</argument>
              </arguments>
            </configuration>
          </execution>
          <execution>
            <id>build-native</id>
            <phase>compile</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <arguments>
                <argument>--build</argument>
                <argument>${project.build.directory}/native</argument>
                <argument>--parallel</argument>
                <argument>4</argument>
              </arguments>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>
</project>
