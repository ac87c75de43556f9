<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.fedb</groupId>
    <artifactId>fedb</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>fedb-protocol</artifactId>
  <description>What the driver, the server and the enclave say to each other</description>

  <properties>
    <module.name>io.fedb.protocol</module.name>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.bouncycastle</groupId>
      <artifactId>bcprov-jdk18on</artifactId>
    </dependency>
  </dependencies>
</project>
