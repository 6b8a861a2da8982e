name: logs
comments: Keeps the warnings and errors of log files, half of which are gzipped.
parameters: {input: in, output: out}

services:
  Reader:
    JsonTreeReader:
      Schema Access Strategy: schema-text-property
      Schema Text: &schema |
        {"type": "record", "name": "line", "fields": [
          {"name": "at", "type": "string"}, {"name": "severity", "type": "string"}, {"name": "machine", "type": "string"},
          {"name": "program", "type": "string"}, {"name": "worker", "type": "string"}, {"name": "trace", "type": "string"},
          {"name": "millis", "type": "int"}, {"name": "message", "type": "string"}]}
  Writer:
    JsonRecordSetWriter:
      Schema Access Strategy: schema-text-property
      Schema Text: *schema
      Output Grouping: output-oneline
      Allow Scientific Notation: true

steps:
  Read:
    GetFile: {Input Directory: "#{input}", Batch Size: 1}
    routes: {success: Packed}
  Packed:
    RouteOnAttribute:
      packed: ${filename:endsWith('.gz')}
    routes: {packed: Unpack, unmatched: Filter}
  Unpack:
    CompressContent: {Mode: decompress, Compression Format: gzip, Update Filename: true}
    routes: {success: Filter}
    terminate: [failure]
  Filter:
    QueryRecord:
      Record Reader: Reader
      Record Writer: Writer
      Include Zero Record FlowFiles: false
      serious: SELECT * FROM FLOWFILE WHERE severity = 'WARN' OR severity = 'ERROR'
    routes: {serious: Pack}
    terminate: [failure, original]
  Pack:
    CompressContent: {Compression Format: gzip, Compression Level: 1, Update Filename: true}
    routes: {success: Write}
    terminate: [failure]
  Write:
    PutFile: {Directory: "#{output}"}
    terminate: [success, failure]
