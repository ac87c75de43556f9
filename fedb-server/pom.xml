<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.fedb</groupId>
    <artifactId>fedb</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>fedb-server</artifactId>
  <description>Relays to PostgreSQL and runs plans, over Netty or embedded</description>

  <properties>
    <module.name>io.fedb.server</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>io.fedb</groupId>
      <artifactId>fedb-attestation</artifactId>
    </dependency>
    <dependency>
      <groupId>io.fedb</groupId>
      <artifactId>fedb-protocol</artifactId>
    </dependency>
    <dependency>
      <groupId>io.fedb</groupId>
      <artifactId>fedb-enclave-native</artifactId>
    </dependency>
    <dependency>
      <groupId>org.postgresql</groupId>
      <artifactId>postgresql</artifactId>
    </dependency>
    <!-- Only fedb serve needs it, so an application that embeds the server keeps its own Netty, or has none. -->
    <dependency>
      <groupId>io.netty</groupId>
      <artifactId>netty-handler</artifactId>
      <optional>true</optional>
    </dependency>
  </dependencies>
</project>
