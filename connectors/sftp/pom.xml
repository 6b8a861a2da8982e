<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.millrace</groupId>
    <artifactId>millrace-connector-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
    <relativePath>../parent/pom.xml</relativePath>
  </parent>
  <artifactId>millrace-sftp</artifactId>
  <description>Files on SSH servers.</description>

  <properties>
    <connector>sftp</connector>
    <!-- Only the optimizing compiler uses the processor's instructions for AES-GCM. -->
    <test.jvm>-XX:+UseSerialGC -Xmx1g -Dmillrace.launched.tier=4</test.jvm>
  </properties>

  <dependencies>
    <dependency>
      <groupId>org.apache.sshd</groupId>
      <artifactId>sshd-sftp</artifactId>
      <version>2.20.1</version>
      <exclusions>
        <exclusion>
          <groupId>org.slf4j</groupId>
          <artifactId>jcl-over-slf4j</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <!-- SSHD needs it for Ed25519 keys, and for encrypted keys in PKCS #8. -->
    <dependency>
      <groupId>org.bouncycastle</groupId>
      <artifactId>bcpkix-jdk18on</artifactId>
      <version>1.80</version>
      <scope>runtime</scope>
    </dependency>
  </dependencies>
</project>
