<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>linux-${os.arch}</id>
  <formats>
    <format>tar.gz</format>
  </formats>
  <includeBaseDirectory>true</includeBaseDirectory>
  <componentDescriptors>
    <componentDescriptor>contents.xml</componentDescriptor>
  </componentDescriptors>
</assembly>
