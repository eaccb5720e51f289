<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
  xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>io.pumphouse</groupId>
    <artifactId>pumphouse</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>pumphouse-app</artifactId>
  <description>The program that runs in a pod.</description>

  <dependencies>
    <dependency>
      <groupId>io.pumphouse</groupId>
      <artifactId>pumphouse-local</artifactId>
    </dependency>
    <dependency>
      <groupId>io.pumphouse</groupId>
      <artifactId>pumphouse-formats</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>io.pumphouse</groupId>
      <artifactId>pumphouse-connector-file</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>io.pumphouse</groupId>
      <artifactId>pumphouse-connector-kafka</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>io.pumphouse</groupId>
      <artifactId>pumphouse-connector-net</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.slf4j</groupId>
      <artifactId>slf4j-jdk14</artifactId>
      <scope>runtime</scope>
    </dependency>
    <dependency>
      <groupId>org.awaitility</groupId>
      <artifactId>awaitility</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
