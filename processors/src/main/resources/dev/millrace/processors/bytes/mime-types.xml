<?xml version="1.0" encoding="UTF-8"?>
<!-- What IdentifyMimeType knows beyond Tika's own list. A higher priority wins over the plain container's type. -->
<mime-info>
  <mime-type type="application/flowfile-v3">
    <magic priority="90"><match type="string" offset="0" value="NiFiFF3"/></magic>
  </mime-type>
  <mime-type type="application/flowfile-v1">
    <magic priority="90"><match type="string" offset="0" value="flowfile.attributes"/></magic>
  </mime-type>

  <!-- Tika has a type of its own for GNU's tar, which flows do not expect. -->
  <mime-type type="application/x-tar">
    <magic priority="80"><match type="string" offset="257" value="ustar  \0"/></magic>
  </mime-type>

  <!-- Kinds of ZIP archive, told apart by an entry's name near the start. -->
  <mime-type type="application/java-archive">
    <magic priority="55">
      <match type="string" offset="0" value="PK\x03\x04">
        <match type="string" offset="30:1024" value="META-INF/MANIFEST.MF"/>
      </match>
    </magic>
  </mime-type>
  <mime-type type="application/vnd.openxmlformats-officedocument.wordprocessingml.document">
    <magic priority="65">
      <match type="string" offset="0" value="PK\x03\x04">
        <match type="string" offset="30:4096" value="word/_rels/document.xml.rels"/>
      </match>
    </magic>
  </mime-type>
  <mime-type type="application/vnd.openxmlformats-officedocument.spreadsheetml.sheet">
    <magic priority="65">
      <match type="string" offset="0" value="PK\x03\x04">
        <match type="string" offset="30:4096" value="xl/_rels/workbook.xml.rels"/>
      </match>
    </magic>
  </mime-type>
  <mime-type type="application/vnd.openxmlformats-officedocument.presentationml.presentation">
    <magic priority="65">
      <match type="string" offset="0" value="PK\x03\x04">
        <match type="string" offset="30:4096" value="ppt/slides/_rels/slide"/>
      </match>
    </magic>
  </mime-type>
</mime-info>
