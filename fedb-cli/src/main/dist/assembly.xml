<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>dist</id>
  <formats>
    <format>dir</format>
  </formats>
  <includeBaseDirectory>false</includeBaseDirectory>
  <files>
    <file>
      <source>src/main/dist/fedb</source>
      <outputDirectory>bin</outputDirectory>
      <fileMode>0755</fileMode>
    </file>
  </files>
  <dependencySets>
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
    </dependencySet>
    <!-- For a JDBC tool: the driver, and the server as far as embedded mode needs it. -->
    <dependencySet>
      <outputDirectory>jdbc</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
      <excludes>
        <exclude>io.netty:*</exclude>
        <exclude>info.picocli:*</exclude>
      </excludes>
    </dependencySet>
  </dependencySets>
</assembly>
